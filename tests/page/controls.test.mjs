import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertNear,
  button,
  count,
  frames,
  LAPTOP,
  METRES,
  open,
  PHONE,
  saved,
  time,
  until,
} from "./kit.mjs";

const SCENE = { ...METRES, gravity: [0, -10], balls: [{ position: [4, 3], radius: 0.5 }] };

async function press(page, name) {
  await button(page, name).click();
  await frames(page);
}

test("play, pause, step, clear and reset", async (t) => {
  const page = await open(t, { scene: SCENE });
  const start = await saved(page);
  await press(page, "Step");
  assert.equal(await time(page), 1 / 60);
  await press(page, "Play");
  await frames(page, 10);
  await press(page, "Pause");
  const paused = await time(page);
  await frames(page, 10);
  assert.ok(paused > 0.15 && (await time(page)) === paused);
  await press(page, "Reset");
  assert.deepEqual(await saved(page), start);
  await press(page, "Clear");
  assert.equal(await count(page), 0);
});

test("the World panel changes the running world", async (t) => {
  const page = await open(t, { scene: SCENE });
  await press(page, "World");
  for (const [name, value] of Object.entries({ Gravity: "2.5", Bounce: "0.2", Friction: "0.9", "Air drag": "1.5" })) {
    await page.getByRole("slider", { name }).fill(value);
  }
  await page.getByRole("radio", { name: "Wrap" }).check();
  await page.getByRole("radio", { name: "Pass through" }).check();
  await page.getByRole("switch", { name: "Attraction" }).check();
  const { gravity, balls, drag, bounds, collisions, attraction } = await saved(page);
  assertNear([...gravity, balls[0].restitution, balls[0].friction, drag.linear], [0, -2.5, 0.2, 0.9, 1.5], 1e-12);
  assert.deepEqual([bounds.edges.left, collisions, attraction.G > 0], ["wrap", "none", true]);
  await press(page, "Reset");
  assert.equal(await page.getByRole("slider", { name: "Gravity" }).inputValue(), "2.5");
});

test("the keyboard alone opens a panel, moves a slider, closes the panel and plays", async (t) => {
  const page = await open(t, { scene: SCENE });
  for (const key of ["w", "Tab", "Tab", "ArrowRight"]) await page.keyboard.press(key);
  assertNear((await saved(page)).gravity, [0, -10.1], 1e-12);
  await page.keyboard.press("Escape");
  assert.equal(await page.locator(":focus-visible").getAttribute("aria-label"), "World");
  await page.locator("#stage").focus();
  await page.keyboard.press("Space");
  await frames(page, 3);
  assert.ok((await time(page)) > 0);
});

test("the opening scene's walls follow the window, and no ball is lost", async (t) => {
  const page = await open(t);
  const before = await count(page);
  for (const viewport of [PHONE.viewport, { width: 844, height: 390 }]) {
    await page.setViewportSize(viewport);
    await until(page, () => {
      const { width, height } = document.getElementById("stage").getBoundingClientRect();
      const { min, max } = JSON.parse(carom.world.save()).bounds;
      return Math.abs((max[0] - min[0]) / (max[1] - min[1]) - width / height) < 1e-3;
    });
    await frames(page, 30);
    const { bounds, balls } = await saved(page);
    const inside = ({ position }) => position.every((at, axis) => at > bounds.min[axis] && at < bounds.max[axis]);
    assert.equal(balls.filter(inside).length, before);
  }
});

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, a panel takes room from the stage and leaves the physics alone`, async (t) => {
    const page = await open(t, { ...screen, reducedMotion: "reduce" });
    const pixels = await page.locator("#stage").evaluate(({ width, height }) => width * height);
    const before = await saved(page);
    await press(page, "World");
    await until(page, (pixels) => stage.width * stage.height < pixels, pixels);
    assert.deepEqual(await saved(page), before);
  });

  test(`on a ${name}, axe finds nothing in either theme, and no target is too small`, async (t) => {
    const page = await open(t, { ...screen, reducedMotion: "reduce" });
    for (const panel of await page.getByRole("navigation").getByRole("button").all()) {
      await panel.click();
      await assertAccessible(page, screen);
    }
  });
}
