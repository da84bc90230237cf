// npm test -- firefox: the built page, opened from disk in a second browser.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { launchFirefox } from "../scripts/firefox.mjs";

const golden = (file) => readFileSync(new URL(`golden/${file}`, import.meta.url), "utf8");
/** As in golden.rs. */
const STEPS = 150;

const firefox = await launchFirefox();
after(() => firefox.quit());
await firefox.manage().setTimeouts({ script: 600_000 });
await firefox.get(new URL("../www/index.html", import.meta.url).href);
await firefox.wait(() => firefox.executeScript(() => Boolean(window.carom)), 120_000, "the page did not start");

test("a click on the stage adds a ball under the pointer", async () => {
  await firefox.executeScript(() => {
    carom.pause();
    carom.load({ version: 1, view: { min: [0, 0], max: [10, 10] } });
  });
  const stage = await firefox.findElement({ id: "stage" });
  await firefox.actions().click(stage).perform();
  const positions = await firefox.executeScript(() => Array.from(carom.world.positions()));
  assert.equal(positions.length, 2);
  assert.ok(Math.hypot(positions[0] - 5, positions[1] - 5) < 0.1, `it is at ${positions}, not in the middle`);
});

/** Runs in the page: the hash of golden.rs, by way of the JavaScript `World`. */
function hashOf(scenes, steps) {
  let hash = 0xcbf29ce484222325n;
  for (const scene of JSON.parse(scenes)) {
    const world = new carom.world.constructor(scene);
    world.step(steps);
    const columns = [world.positions(), world.velocities(), world.spins()];
    const [positions, velocities, spins] = columns.map(({ buffer }) => new BigUint64Array(buffer));
    spins.forEach((spin, ball) => {
      const pair = (column) => column.subarray(2 * ball, 2 * ball + 2);
      for (const bits of [...pair(positions), ...pair(velocities), spin]) {
        const mixed = BigInt.asUintN(64, (hash ^ bits) * 0x100000001b3n);
        hash = BigInt.asUintN(64, (mixed << 29n) | (mixed >> 35n));
      }
    });
    world.free();
  }
  return hash.toString(16).padStart(16, "0");
}

test("chaotic runs give the golden hash", async () => {
  assert.equal(await firefox.executeScript(hashOf, golden("scenes.json"), STEPS), golden("hash.txt").trim());
});
