// What is built belongs to the work, whatever becomes of the run.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, button, count, frames, open, PHONE, play, saved, time, until } from "./kit.mjs";
import {
  built,
  CLIPBOARD,
  cards,
  copy,
  downloadBy,
  draw,
  keys,
  openWork,
  PAUSED,
  reload,
  told,
  whenStored,
} from "./work-kit.mjs";

const NOTHING = { walls: [], rods: [], emitters: [], pegs: [] };

/** An empty stage that has played for half a second. */
async function cleared(t, options) {
  const page = await open(t, options);
  await keys(page, "Shift+X");
  await frames(page, 30);
  return page;
}

async function machine(page) {
  await draw(page, "wall", [300, 300], [600, 400]);
  await draw(page, "wall", [900, 450], [620, 560]);
  await draw(page, "emitter", [350, 200]);
  await draw(page, "rod", [1000, 200], [1150, 260]);
  const parts = await built(page);
  assert.deepEqual(
    Object.values(parts).map(({ length }) => length),
    [2, 1, 1, 1],
  );
  return parts;
}

async function rewind(page, steps) {
  await page.getByRole("slider", { name: "Timeline" }).fill(String(steps));
  await frames(page, 2);
}

async function resize(page, viewport) {
  await page.setViewportSize(viewport);
  await until(page, (width) => Math.abs(stage.width / devicePixelRatio - width) < 1, viewport.width);
  await frames(page);
}

async function assertBoxFitsStage(page) {
  const [{ min, max }, { width, height }] = [(await saved(page)).bounds, await page.locator("#stage").boundingBox()];
  assertNear((max[0] - min[0]) / (max[1] - min[1]), width / height, 2e-3);
}

test("what is drawn after Clear while it plays is there after Reset and a reload, and a thrown ball is not", async (t) => {
  const page = await cleared(t);
  const parts = await machine(page);
  await draw(page, "ball", [700, 150]);
  await keys(page, "r");
  assert.deepEqual(await built(page), parts);
  await reload(page);
  await keys(page, "Space", "r");
  assert.deepEqual([await built(page), await count(page), await time(page)], [parts, 2, 0]);
});

test("Clear begins a new work, and the old one is in Your work and behind Undo", async (t) => {
  const page = await open(t);
  const parts = await machine(page);
  await keys(page, "Shift+X");
  await told(page, "“Ball pit” is kept");
  await keys(page, "Control+z");
  assert.deepEqual([await built(page), await page.title()], [parts, "Ball pit · Carom"]);
  await keys(page, "Control+y");
  await reload(page);
  assert.deepEqual([await built(page), await count(page)], [NOTHING, 0]);
  await draw(page, "wall", [300, 300], [600, 400]);
  await openWork(page, "Ball pit");
  assert.deepEqual([await built(page), (await cards(page)).length], [parts, 2]);
});

const AFTER_REWINDING = {
  Play: (_, page) => play(page, 3).then(() => page),
  "a reload": (_, page) => reload(page).then(() => page),
  async "Copy link"(t, page) {
    await button(page, "Share").click();
    const before = [await saved(page), await page.getByRole("slider", { name: "Timeline" }).getAttribute("max")];
    const url = await copy(page, "Copy link");
    await frames(page);
    assert.deepEqual(
      [await saved(page), await page.getByRole("slider", { name: "Timeline" }).getAttribute("max")],
      before,
    );
    return open(t, { url, ...PAUSED });
  },
};

for (const [name, goOn] of Object.entries(AFTER_REWINDING)) {
  test(`a build outlasts rewinding to before it, and then ${name}`, async (t) => {
    const page = await cleared(t, CLIPBOARD);
    const parts = await machine(page);
    await rewind(page, 10);
    assert.deepEqual(await built(page), NOTHING);
    const shown = await goOn(t, page);
    assert.deepEqual(await built(shown), parts);
    assertNear(await time(shown), 12 / 60, 2.1 / 60);
  });
}

test("rewinding stores nothing", async (t) => {
  const page = await cleared(t);
  await machine(page);
  await keys(page, "Space");
  await page.waitForTimeout(1500);
  const before = await cards(page);
  await rewind(page, 10);
  await page.waitForTimeout(1500);
  assert.deepEqual([await cards(page), before.length], [before, 1]);
});

test("Undo after rewinding takes back one edit", async (t) => {
  const page = await cleared(t);
  const parts = await machine(page);
  await rewind(page, 10);
  await button(page, "Undo").click();
  await frames(page);
  assert.deepEqual(await built(page), { ...parts, rods: [], pegs: [] });
  await button(page, "Redo").click();
  assert.deepEqual(await built(page), parts);
});

test("a task that is set on a pendulum holds it, and The start does not stick", async (t) => {
  const page = await cleared(t, CLIPBOARD);
  await draw(page, "rod", [600, 200], [800, 260]);
  const parts = await built(page);
  await keys(page, "l");
  await page.getByRole("tab", { name: "Lesson" }).click();
  await page.getByLabel("Note for the link").fill("Time ten swings.");
  await button(page, "Pause").click();
  await frames(page);
  await button(page, "Share").click();
  await page.getByLabel("The start").check();
  const student = await open(t, { url: await copy(page, "Copy link") });
  assert.deepEqual([await built(student), await time(student)], [parts, 0]);
  await student.getByRole("tab", { name: "Measure" }).click();
  assert.ok(await student.getByText("Time ten swings.").first().isVisible());
  const file = await downloadBy(page, () => page.keyboard.press("Control+s"));
  assert.equal(JSON.parse(file.bytes).time, await time(page));
});

test("turning the phone bends no ramp and stretches no rod, and the box fits after rewinding across it", async (t) => {
  const page = await cleared(t, PHONE);
  await draw(page, "wall", [40, 500], [340, 500 + 300 * Math.tan(Math.PI / 9)]);
  await draw(page, "rod", [200, 200], [300, 260]);
  const parts = await built(page);
  const [{ from, to }] = parts.walls;
  assertNear(Math.atan2(from[1] - to[1], to[0] - from[0]), Math.PI / 9, 1e-3);
  const assertWhole = async () => {
    assert.deepEqual(await built(page), parts);
    const [peg, bob] = (await saved(page)).balls.map(({ position }) => position);
    assertNear(Math.hypot(peg[0] - bob[0], peg[1] - bob[1]), parts.rods[0], 1e-6);
    await assertBoxFitsStage(page);
  };
  await resize(page, { width: 844, height: 390 });
  await assertWhole();
  await frames(page, 20);
  await rewind(page, 10);
  await button(page, "Step").click();
  await play(page, 2);
  await assertWhole();
  await keys(page, "r");
  await assertWhole();
  await resize(page, PHONE.viewport);
  await whenStored(page, 1);
  await reload(page);
  await assertWhole();
});

for (const isWide of [false, true]) {
  test(`beside a panel, every corner of the stage is in the world, with ${isWide ? "a wide" : "no"} build`, async (t) => {
    const page = await open(t, PAUSED);
    await keys(page, "Shift+X");
    if (isWide) await draw(page, "wall", [100, 500], [1350, 600]);
    await keys(page, "1", "Escape", "w");
    await until(page, () => stage.width < 1366);
    await frames(page);
    for (const pixel of [
      [500, 30],
      [960, 110],
      [120, 110],
      [960, 680],
    ]) {
      await page.mouse.click(...pixel);
      await frames(page);
    }
    const places = async () => (await saved(page)).balls.flatMap(({ position }) => position);
    const placed = await places();
    await page.evaluate(() => carom.world.step());
    assertNear(await places(), placed, 0.01);
    assert.equal(placed.length, 8);
  });
}
