import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertColor,
  assertNear,
  button,
  count,
  frames,
  METRES,
  open,
  pixelOf,
  play,
  RED,
  STAGE,
  time,
  until,
} from "./kit.mjs";

const FLIGHT = { ...METRES, balls: [{ position: [1, 3], velocity: [5, 0], radius: 0.1, color: "#ff0000" }] };
const paints = (page) => page.evaluate(() => rig.paints);

test("the page opens playing", async (t) => {
  const page = await open(t, { realTime: true });
  await until(page, () => carom.world.time > 0.1);
  assert.match(await page.locator(".readout").innerText(), /\d+ balls/);
});

test("with reduced motion it opens paused", async (t) => {
  const page = await open(t, { reducedMotion: "reduce" });
  await frames(page, 5);
  assert.equal(await time(page), 0);
  assert.ok(await button(page, "Play").isVisible());
});

for (const hertz of [30, 60, 144]) {
  test(`at ${hertz} Hz a ball is drawn where real time puts it, between steps too`, async (t) => {
    const page = await open(t, { scene: { ...FLIGHT, dt: 0.08 } });
    await play(page, hertz, hertz);
    assertNear(await time(page), 13 * 0.08, 1e-9);
    await assertColor(page, pixelOf([6, 3]), RED);
    await assertColor(page, pixelOf([6.2, 3]), STAGE);
    await page.getByText(`${hertz} fps`).waitFor();
  });
}

test("nothing is drawn or asked for while paused and untouched, but an edit from the console shows at once", async (t) => {
  const page = await open(t, { scene: METRES });
  await frames(page, 2);
  const before = await paints(page);
  await page.mouse.move(500, 300);
  await frames(page, 30);
  assert.deepEqual([await paints(page), await page.evaluate(() => rig.requests.size)], [before, 0]);
  await page.evaluate(() => carom.world.addBall({ position: [4, 3], radius: 0.5, color: "#ff0000" }));
  await frames(page, 30);
  assert.equal(await paints(page), before + 1);
  await assertColor(page, pixelOf([4, 3]), RED);
});

test("a hidden tab stops, and comes back with no jump", async (t) => {
  const page = await open(t, { scene: FLIGHT });
  const hide = (hidden) =>
    page.evaluate((value) => {
      Object.defineProperty(document, "hidden", { value, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
    }, hidden);
  await play(page, 10);
  const before = await time(page);
  await hide(true);
  await frames(page, 600);
  await hide(false);
  await frames(page);
  assert.equal(await time(page), before);
  await frames(page, 6);
  assertNear(await time(page), before + 0.1, 1.01 / 60);
});

test("when steps take too long, time slows and the readout says so", async (t) => {
  const page = await open(t, { scene: FLIGHT });
  await page.evaluate(() => Object.assign(rig, { tick: 50 }));
  await play(page, 30, 15);
  assertNear(await time(page), 30 / 60, 1e-9);
  assert.match(await page.locator(".readout").innerText(), /50\.00 ms\/step\s+slowed to 25%/);
});

test("load keeps the page playing or paused, and a wrong scene leaves the old one", async (t) => {
  const page = await open(t, { scene: FLIGHT });
  await frames(page, 5);
  assert.equal(await time(page), 0);
  await page.evaluate(() => carom.play());
  await page.evaluate(() => carom.load({ version: 1, name: "<b>Two</b>" }));
  await frames(page, 5);
  assert.ok((await time(page)) > 0);
  const wrong = { version: 1, balls: [{ position: [0, 0], radius: -1 }] };
  await assert.rejects(
    page.evaluate((scene) => carom.load(scene), wrong),
    /balls\[0\]\.radius/,
  );
  await frames(page);
  assert.equal(await count(page), 0);
  assert.ok(await page.getByText("<b>Two</b>").isVisible());
});

test("a step that the engine could not take exactly is owned up to", async (t) => {
  const page = await open(t, { scene: { dt: 1e10, balls: [{ position: [0, 0], velocity: [1e59, 0], radius: 1 }] } });
  await button(page, "Step").click();
  await frames(page);
  assert.match(await page.getByRole("status").innerText(), /past all limits/);
});
