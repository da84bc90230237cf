// npm test -- soak: an hour of simulated time in the page, with emitters, rewinding and the lab's recording.

import assert from "node:assert/strict";
import { test } from "node:test";
import { frames, play, time } from "./page/kit.mjs";
import { openLab, select } from "./page/lab-kit.mjs";

const MINUTE = 60;
/** By then the timeline and the recording are both full. */
const SETTLED = 25 * MINUTE;
/** How much each measure may grow from then on, as a share of itself. */
const MOST_GROWTH = 0.05;

const SCENE = {
  gravity: [0, -9.81],
  bounds: { min: [0, 0], max: [8, 6], edges: { left: "bounce", right: "remove", bottom: "bounce", top: "open" } },
  balls: [
    { position: [4, 5], radius: 0.1, pinned: true },
    { position: [6, 5], radius: 0.2 },
  ],
  rods: [{ a: 0, b: 1 }],
  emitters: [
    { position: [1, 3], rate: 4, ball: { radius: [0.1, 0.2], speed: [2, 6], direction: [0, 1], lifetime: [2, 6] } },
    { position: [2, 5], rate: 2, cap: 8, ball: { radius: 0.15, speed: [3, 5], direction: [-0.5, 0] } },
  ],
  view: { trails: true },
  lab: { ball: 1 },
};

/** Runs in the page: gets hold of the engine's memory. */
function exposeMemory() {
  const { instantiate } = WebAssembly;
  WebAssembly.instantiate = async (...args) => {
    const result = await instantiate(...args);
    window.memory = result.instance.exports.memory;
    return result;
  };
}

async function measure(page, devtools) {
  await devtools.send("HeapProfiler.collectGarbage");
  const { usedSize, backingStorageSize } = await devtools.send("Runtime.getHeapUsage");
  const { nodes, jsEventListeners } = await devtools.send("Memory.getDOMCounters");
  const engine = await page.evaluate(() => memory.buffer.byteLength);
  return { engine, scripts: usedSize + backingStorageSize, nodes, listeners: jsEventListeners };
}

/** Plays a minute at ten times the speed, then drags the timeline a little way back. */
async function playAndRewind(page) {
  await play(page, MINUTE, 10);
  const reached = await time(page);
  await page.getByRole("slider", { name: "Timeline" }).evaluate((slider) => {
    slider.valueAsNumber -= 200;
    slider.dispatchEvent(new Event("input"));
  });
  await frames(page);
  assert.ok((await time(page)) < reached, "it did not rewind");
}

test("memory stays level through an hour", async (t) => {
  const page = await openLab(t, SCENE, { before: exposeMemory, viewport: { width: 900, height: 500 } });
  const devtools = await page.context().newCDPSession(page);
  await select(page, "Speed", "10×");
  let settled;
  for (let goal = 5 * MINUTE; goal <= 60 * MINUTE; goal += 5 * MINUTE) {
    while ((await time(page)) < goal) await playAndRewind(page);
    const now = await measure(page, devtools);
    t.diagnostic(`minute ${goal / MINUTE}: ${JSON.stringify(now)}`);
    if (goal === SETTLED) settled = now;
    for (const [name, level] of Object.entries(settled ?? {})) {
      assert.ok(now[name] <= level * (1 + MOST_GROWTH), `${name} grew from ${level} to ${now[name]}`);
    }
  }
  const { rows, newest } = await page.evaluate(() => ({
    rows: carom.csv().split("\n").length,
    newest: carom.world.ids().at(-1),
  }));
  assert.ok(rows > 60_000, `the lab recorded only ${rows} rows`);
  assert.ok(newest > 4 * 60 * MINUTE, `the emitters made only ${newest} balls`);
});
