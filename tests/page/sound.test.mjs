import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, button, frames, open, play, until } from "./kit.mjs";
import { flip, openLab, press, runFor } from "./lab-kit.mjs";

/** Runs in the page. */
function eavesdrop() {
  Object.assign(window, { tones: [], pitches: [] });
  const [{ start }, { setValueAtTime }] = [OscillatorNode.prototype, AudioParam.prototype];
  OscillatorNode.prototype.start = function (time) {
    tones.push(this);
    start.call(this, time);
  };
  AudioParam.prototype.setValueAtTime = function (value, time) {
    pitches.push(value);
    return setValueAtTime.call(this, value, time);
  };
}

const tones = (page) => page.evaluate(() => tones.length);
const BALL = { position: [2, 1.5], velocity: [9, 0], radius: 0.5, restitution: 1 };

test("impacts are silent until the switch is on", async (t) => {
  const page = await open(t, { scene: { bounds: { min: [0, 0], max: [4, 3] }, balls: [BALL] }, before: eavesdrop });
  await press(page, "View");
  await play(page, 60);
  assert.equal(await tones(page), 0);
  await flip(page, "Sound");
  await until(page, () => rig.run(20, 60) || tones.length > 0);
  await page.keyboard.press("Shift+M");
  const heard = await tones(page);
  await frames(page, 60);
  assert.deepEqual([await tones(page), await page.getByRole("switch", { name: "Sound" }).isChecked()], [heard, false]);
});

test("a graph's tone rises by equal steps for a straight line, over two octaves", async (t) => {
  const lab = { ball: 0, graphs: [{ y: "x", x: "time", of: "ball 0" }] };
  const page = await openLab(t, { dt: 0.002, balls: [BALL], lab }, { before: eavesdrop });
  await runFor(page, 1);
  await button(page, "Play graph 1 as a tone").click();
  const octaves = await page.evaluate(() => pitches.map((pitch) => Math.log2(pitch / 220)));
  assertNear(
    octaves,
    Array.from({ length: 300 }, (_, note) => (2 * note) / 299),
    0.005,
  );
});
