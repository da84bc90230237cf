import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNear, button, frames, LAPTOP, open, PHONE, play, saved } from "./kit.mjs";
import { findFaults } from "./layout-kit.mjs";
import { assertKeptAndShared, body, withFinger, withMouse, YARD } from "./machines-kit.mjs";
import { keys } from "./work-kit.mjs";

const hint = (page) => page.locator(".hint").textContent();

async function hold(page, key, count) {
  await page.keyboard.down(key);
  await frames(page, count);
  await page.keyboard.up(key);
}

test("a newcomer who follows the hints from the opening scene builds a car that drives up a ramp", async (t) => {
  const { page, use } = await withMouse(t, { scene: undefined, reducedMotion: "no-preference" });
  await use("Box");
  assert.match(await hint(page), /Drag from corner to corner. Clear/);
  await button(page, "Clear").click();
  await use(undefined, [1.5, 1.3, 3.6, 0.7]);
  assert.match(await hint(page), /pick Wheel/);
  await use("Wheel", [1.9, 0.6], [3.2, 0.63]);
  assert.match(await hint(page), /Joints. A Motor/);
  await use("Motor", [1.95, 0.5], [3.1, 0.72]);
  assert.match(await hint(page), /Wall draws a ramp. Press Play, and drive with ← →/);
  await use("Wall", [5, 0.03, 13, 3.2]);
  await button(page, "Play").click();
  await frames(page, 60);
  assert.match(await hint(page), /Drive it with ← →/);
  await hold(page, "ArrowRight", 240);
  const { position, angle } = await body(page, 0);
  assert.ok(position[0] > 9 && position[1] > 2.2, `${position}`);
  assertNear(angle, Math.atan2(3.17, 8), 0.05);
  assert.ok(await page.locator(".hint.faded").count());
  await frames(page, 90);
  assertNear((await body(page, 0)).position, position, 0.6);
  await assertKeptAndShared(t, page);
});

test("a seesaw tips towards the heavier box, and is kept and shared", async (t) => {
  const { page, use } = await withMouse(t);
  await use("Polygon", [6, 0.02], [8, 0.02], [7, 1.5], [6, 0.02]);
  await use("Pin", [7, 0.5]);
  await use("Plank", [4, 1.4, 10, 1.4]);
  await use("Hinge", [7.02, 1.38]);
  await use("Box", [4.3, 2, 4.8, 1.5], [8.7, 2.5, 9.7, 1.5]);
  const { bodies, joints } = await saved(page);
  assert.deepEqual([bodies[0].pinned, joints[0].a, joints[0].b], [true, { body: 1 }, { body: 0 }]);
  await play(page, 120);
  const plank = await body(page, 1);
  assertNear(plank.position, [7, 1.4], 1e-3);
  // Its lower corner is on the floor.
  assertNear(3 * Math.sin(-plank.angle) + 0.075 * Math.cos(plank.angle), 1.4, 0.02);
  await assertKeptAndShared(t, page);
});

test("two boxes on a rope over a wheel move as Atwood's machine does, and are kept and shared", async (t) => {
  const { page, use } = await withMouse(t);
  await use("Wheel", [7, 5, 8, 5]);
  await use("Hinge", [7, 5]);
  await use("Box", [5.5, 3, 6.5, 2], [7.75, 1.7, 8.25, 1.2]);
  await use("Rope", [6, 2.5, 5.8, 6.3, 8.2, 6.3, 8, 1.45]);
  assertNear((await saved(page)).joints[1].over.flat(), [6, 5, 8, 5], 1e-9);
  await page.evaluate(() => carom.world.step(30));
  const drop = (10 * (1 - 0.25)) / (1 + 0.25) / 8;
  assertNear([(await body(page, 1)).position[1], (await body(page, 2)).position[1]], [2.5 - drop, 1.45 + drop], 1e-3);
  await assertKeptAndShared(t, page);
});

test("a finger alone builds a car, and drives it with the pad", async (t) => {
  const { page, use, touch } = await withFinger(t);
  await use("Box", [0.6, 1.7, 2, 1.2, 3.8, 0.9]);
  await use("Wheel", [1.2, 0.8], [3.2, 0.8]);
  await use("Motor", [1.3, 0.6], [3.3, 0.6]);
  assert.ok(await button(page, "Right").isHidden());
  await button(page, "Play").tap();
  await frames(page, 30);
  assert.deepEqual([await button(page, "Left").isVisible(), await button(page, "Up").isVisible()], [true, false]);
  assert.deepEqual(await page.evaluate(findFaults), []);
  const { x, y } = await button(page, "Right").boundingBox();
  await touch("Start", [x + 30, y + 30]);
  await frames(page, 60);
  await touch("End");
  assert.ok((await body(page, 0)).position[0] > 4);
  await assertKeptAndShared(t, page);
});

test("the keyboard alone builds a car and drives it", async (t) => {
  const page = await open(t, { scene: YARD });
  const go = (key, count) => Array(count).fill(`Arrow${key}`);
  await keys(page, "b", ...go("Down", 15), "Enter", ...go("Left", 12), ...go("Down", 3), "Enter");
  await keys(page, "b", "b", ...go("Right", 2), "Enter", "Enter", ...go("Right", 8), "Enter", "Enter");
  await keys(page, "m", "Enter", ...go("Left", 8), "Enter");
  assert.ok(await page.getByText("3 shapes and 2 joints in all.").count());
  const before = (await body(page, 0)).position[0];
  await keys(page, "Space");
  await frames(page, 40);
  await hold(page, "ArrowLeft", 60);
  assert.ok((await body(page, 0)).position[0] < before - 1.5);
});

test("Escape and Undo drop a polygon that is not yet closed, and nothing else", async (t) => {
  const { page, use } = await withMouse(t);
  await use("Box", [6, 3]);
  for (const key of ["Escape", "Control+z"]) {
    await use(key === "Escape" ? "Polygon" : undefined, [8, 2], [10, 2], [9, 4]);
    assert.match(await hint(page), /click the first again/);
    await keys(page, key);
    assert.doesNotMatch(await hint(page), /click the first again/);
    assert.equal((await saved(page)).bodies.length, 1);
  }
});

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, the cards of the shapes and the joints are whole and accessible`, async (t) => {
    const page = await open(t, { ...screen, scene: YARD });
    for (const key of ["b", "m", "s"]) {
      await keys(page, key);
      assert.deepEqual(await page.evaluate(findFaults), []);
      await assertAccessible(page, screen);
    }
  });
}
