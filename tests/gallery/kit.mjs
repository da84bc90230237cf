// Runs the gallery's scenes in Node.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import init, { World } from "../../pkg/carom.js";

await init({ module_or_path: readFileSync(new URL("../../pkg/carom_bg.wasm", import.meta.url)) });

const FOLDER = new URL("../../www/scenes/", import.meta.url);
export const IDS = readdirSync(FOLDER).map((file) => file.replace(".json", ""));
export const textOf = (id) => readFileSync(new URL(`${id}.json`, FOLDER), "utf8");
export { World };

/** A test of one scene. `check` gets its world, and a function that gives the world of any of its starts. */
export function shows(id, promise, check) {
  test(`${id}: ${promise}`, () => {
    const worlds = [];
    const begin = (start) => worlds[worlds.push(new World(textOf(id), start)) - 1];
    check(begin(), begin);
    for (const world of worlds) {
      assert.deepEqual(world.warnings, []);
      world.free();
    }
  });
}

const stepsIn = (world, time) => Math.round(time / (world.settings().dt ?? 1 / 60));

export function run(world, time) {
  world.step(stepsIn(world, time));
  return world;
}

/** What `read` gives after each step. */
export function trace(world, time, read) {
  return Array.from({ length: stepsIn(world, time) }, () => {
    world.step();
    return read(world);
  });
}

export function balls(world) {
  const [positions, velocities, masses, radii] = [world.positions(), world.velocities(), world.masses(), world.radii()];
  return Array.from(world.ids(), (id, index) => {
    const [[x, y], [vx, vy]] = [positions, velocities].map((pairs) => pairs.subarray(2 * index, 2 * index + 2));
    return { id, x, y, vx, vy, speed: Math.hypot(vx, vy), mass: masses[index], radius: radii[index] };
  });
}

export const sum = (values) => values.reduce((total, value) => total + value, 0);
export const mean = (values) => sum(values) / values.length;
export const distance = (a, b) => Math.hypot(a.x - b.x, a.y - b.y);
export const energy = (world) => world.totals().kinetic + world.totals().potential;
/** The indices of the local maxima. */
export const peaks = (values) =>
  [...values.keys()].filter((i) => values[i] > values[i - 1] && values[i] >= values[i + 1]);

export function near(actual, expected, tolerance) {
  assert.ok(Math.abs(actual - expected) <= tolerance, `${actual} is not within ${tolerance} of ${expected}`);
}

export function within(actual, least, most) {
  assert.ok(actual >= least && actual <= most, `${actual} is not from ${least} to ${most}`);
}
