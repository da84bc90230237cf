// The hash of golden.rs, by way of the JavaScript `World`.

import { readFileSync } from "node:fs";

const read = (file) => readFileSync(new URL(`golden/${file}`, import.meta.url), "utf8");

export const GOLDEN = read("hash.txt").trim();
export const SCENES = read("scenes.json");
/** As in golden.rs. */
export const STEPS = 150;

/** Uses nothing from outside itself, so that its source can be run in a page. */
export function hashOf(World, scenes, steps) {
  let hash = 0xcbf29ce484222325n;
  const mix = (bits) => {
    const mixed = BigInt.asUintN(64, (hash ^ bits) * 0x100000001b3n);
    hash = BigInt.asUintN(64, (mixed << 29n) | (mixed >> 35n));
  };
  for (const scene of JSON.parse(scenes)) {
    const world = new World(scene);
    world.step(steps);
    const columns = [world.positions(), world.velocities(), world.spins(), world.poses()];
    const [positions, velocities, spins, poses] = columns.map(({ buffer }) => new BigUint64Array(buffer));
    spins.forEach((spin, ball) => {
      const pair = (column) => column.subarray(2 * ball, 2 * ball + 2);
      [...pair(positions), ...pair(velocities), spin].forEach(mix);
    });
    poses.forEach(mix);
    world.free();
  }
  return hash.toString(16).padStart(16, "0");
}

/** Those of threads.rs, each of which is large enough to be shared between threads. */
export const LARGE_SCENES = JSON.stringify(Object.values(JSON.parse(read("large.json"))).map(({ scene }) => scene));
