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

const box = (side) => ({ version: 1, bounds: { min: [0, 0], max: [side, side] } });
const heap = (ball) => ({
  ...box(100),
  gravity: [0, -9.81],
  fills: [{ grid: { from: [0.5, 0.25], columns: 150, rows: 30, spacing: 0.5, jitter: 0.01 }, ball }],
});

/** A gas, a galaxy, a pile and crates, each large enough to be shared between threads. */
export const LARGE_SCENES = JSON.stringify([
  {
    ...box(200),
    fills: [{ scatter: { ...box(200).bounds, count: 50_000 }, ball: { radius: 0.2, speed: 5, restitution: 1 } }],
  },
  {
    version: 1,
    collisions: "none",
    attraction: { G: 1, softening: 0.1 },
    fills: [{ disc: { center: [0, 0], radius: 10, count: 20_000 }, ball: { radius: 0.01 } }],
  },
  heap({ radius: 0.25, restitution: 0.2 }),
  heap({ radius: 0.25, restitution: 0, shapes: [{ box: [1.9, 2] }] }),
]);
