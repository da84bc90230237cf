// The World panel shows what the world holds, and can put it back.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, button, device, frames, METRES, open, PAGE, PHONE, saved } from "./kit.mjs";
import { field, press, type } from "./lab-kit.mjs";
import { keys, PAUSED, reload } from "./work-kit.mjs";

const SCENE = { ...METRES, gravity: [0, -9.81], balls: [{ position: [4, 3], radius: 0.5 }] };
const shown = (page, ...labels) => Promise.all(labels.map((label) => field(page, label).inputValue()));

test("Bounce and Friction show the balls' own through Undo and a reload, and mixed ones as mixed", async (t) => {
  const page = await open(t, { scene: SCENE });
  await press(page, "World");
  await type(page, "Bounce", "0,25");
  await type(page, "Friction", "1.5");
  await reload(page);
  await press(page, "World");
  assert.deepEqual(await shown(page, "Bounce", "Friction"), ["0.25", "1.5"]);
  await page.evaluate(() => carom.world.addBall({ position: [6, 3], radius: 0.5, friction: 1.5 }));
  await frames(page);
  assert.deepEqual(await shown(page, "Bounce", "Friction"), ["", "1.5"]);
  assert.equal(await page.getByRole("slider", { name: "Bounce" }).getAttribute("aria-valuetext"), "mixed");
  await press(page, "Undo");
  assert.deepEqual(await shown(page, "Bounce"), ["0.25"]);
});

test("on the Galton board, each slider shows the scene's value and goes back to it", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=galton-board`, ...PAUSED });
  await press(page, "World");
  const before = await saved(page);
  assert.deepEqual(await shown(page, "Friction"), [String(before.emitters[0].ball.friction)]);
  for (const label of ["Gravity", "Bounce", "Friction", "Air drag"]) {
    const back = button(page, `Put ${label.toLowerCase()} back to the scene's own`);
    assert.ok(await back.isDisabled());
    await type(page, label, "0.987");
    assert.notDeepEqual(await saved(page), before);
    await back.click();
    await frames(page);
    assert.deepEqual(await saved(page), before);
  }
});

test("a typed number is read as it was meant, or is refused with the reason", async (t) => {
  const page = await open(t, { scene: SCENE });
  await press(page, "World");
  const sound = {
    "1 000": 1000,
    "1,000.5": 1000.5,
    "1.000,5": 1000.5,
    "1,000,000": 1e6,
    "0,125": 0.125,
    "1.000": 1,
    9.81: 9.81,
  };
  for (const [text, value] of Object.entries(sound)) {
    await type(page, "Gravity", text);
    assert.deepEqual((await saved(page)).gravity, [0, -value], text);
  }
  const before = await saved(page);
  for (const [label, text, reason] of [
    ["Gravity", "1,000", "could be 1000 or 1.000"],
    ["Gravity", "1,00,0", "must be a number"],
    ["Gravity", "-3", "must be 0 or more"],
    ["Bounce", "2", "must be from 0 to 1"],
  ]) {
    await type(page, label, text);
    assert.ok(await page.getByRole("alert").getByText(`${label} ${reason}`).isVisible(), text);
  }
  assert.deepEqual(await saved(page), before);
});

test("steel is as dense after a reload and a reset as before", async (t) => {
  const page = await open(t, { scene: SCENE });
  for (const x of [600, 800, 1000]) {
    await button(page, "Ball").click();
    await page.getByRole("radio", { name: "Steel" }).check();
    await page.mouse.click(x, 300);
    await reload(page);
    await keys(page, "r");
  }
  const densities = (await saved(page)).balls.slice(1).map(({ mass, radius }) => mass / (Math.PI * radius ** 2));
  assertNear(densities, [7, 7, 7], 1e-9);
});

test("a finger that scrolls the sheet leaves its sliders alone, and one that slides does not", async (t) => {
  const page = await open(t, { ...PHONE, scene: SCENE });
  await press(page, "World");
  const { touch } = await device(page);
  async function swipe(across, down) {
    const slider = page.getByRole("slider", { name: "Bounce" });
    await slider.scrollIntoViewIfNeeded();
    const { x, y, width, height } = await slider.boundingBox();
    const at = (share) => [x + 0.7 * width + share * across, y + height / 2 + share * down];
    await touch("Start", at(0));
    for (const share of [0.02, 0.25, 0.5, 1]) await touch("Move", at(share));
    await touch("End");
    await frames(page);
    return page.evaluate(() => carom.world.ball(0).restitution);
  }
  assert.ok((await swipe(-150, 4)) < 0.4);
  await type(page, "Bounce", "0.1");
  assert.equal(await swipe(-20, -100), 0.1);
});
