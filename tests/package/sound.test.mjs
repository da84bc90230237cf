import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, frames, until } from "../page/kit.mjs";
import { mountOnHost, openHost } from "./kit.mjs";

/** Runs in the page: notes what is played, on an audio clock that keeps time with the frames. */
function eavesdrop() {
  Object.assign(window, { contexts: [], notes: [] });
  window.AudioContext = class extends AudioContext {
    constructor() {
      super();
      contexts.push(this);
    }
    get currentTime() {
      return rig.now / 1000;
    }
  };
  OscillatorNode.prototype.start = (time) => notes.push(time);
  OscillatorNode.prototype.stop = () => {};
}

const bounds = { min: [0, 0], max: [4, 3] };

async function openHeard(t, scene) {
  const page = await openHost(t, { before: eavesdrop });
  await mountOnHost(page, {}, { bounds, ...scene });
  await frames(page, 60);
  assert.equal(await page.evaluate(() => contexts.length), 0);
  await page.evaluate(() => Object.assign(view, { sound: true }) && null);
  await page.mouse.click(600, 600);
  await until(page, () => contexts[0].state === "running");
  return page;
}

test("it is silent until asked, and then impacts are as far apart as they were", async (t) => {
  const page = await openHeard(t, { balls: [{ position: [2, 1.5], velocity: [7, 0], radius: 0.5, restitution: 1 }] });
  await frames(page, 120);
  const notes = await page.evaluate(() => notes);
  assertNear(
    notes.slice(1).map((time, index) => time - notes[index]),
    Array(4).fill(3 / 7),
    1e-9,
  );
  await page.evaluate(() => Object.assign(view, { sound: false }) && null);
  await frames(page, 60);
  assert.equal(await page.evaluate(() => notes.length), 5);
});

test("thousands of impacts at once ring as a few notes", async (t) => {
  const fills = [
    { scatter: { ...bounds, count: 3000 }, ball: { radius: 0.02, speed: 5, restitution: 1, friction: 0 } },
  ];
  const page = await openHeard(t, { balls: [], fills });
  await frames(page, 30);
  assert.equal(await page.evaluate(() => notes.length), 24);
});
