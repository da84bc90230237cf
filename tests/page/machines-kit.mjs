// Building machines with a mouse or a finger, in metres.

import assert from "node:assert/strict";
import { button, device, frames, METRES, open, PHONE, pixelOf, saved } from "./kit.mjs";
import { CLIPBOARD, PAUSED } from "./work-kit.mjs";

export const YARD = { ...METRES, gravity: [0, -10], bounds: { min: [0, 0], max: [13.66, 7.15] } };
const GROUPS = {
  Shapes: ["Box", "Plank", "Wheel", "Polygon", "Arc", "Freehand"],
  Joints: ["Hinge", "Motor", "Weld", "Slider", "Rope", "Spring", "Rod", "Gear"],
  Fields: ["Liquid", "Force", "Sensor", "Charge", "Electric", "Magnetic"],
};
const groupOf = (tool) => Object.keys(GROUPS).find((group) => GROUPS[group].includes(tool));
/** A stroke is given as x, y, x, y… */
const pointsOf = (stroke) => stroke.flatMap((x, index) => (index % 2 ? [] : [[x, stroke[index + 1]]]));

export const body = (page, id) => page.evaluate((id) => carom.world.body(id), id);
export const field = (page, name) => page.getByRole("textbox", { name, exact: true });

export async function type(page, name, text) {
  await field(page, name).fill(text);
  await field(page, name).press("Enter");
  await frames(page);
}

/** An empty yard on the laptop. `use` picks a tool, if it is given one, and makes each stroke with the mouse. */
export async function withMouse(t, options) {
  const page = await open(t, { scene: YARD, ...CLIPBOARD, ...PAUSED, ...options });
  async function use(tool, ...strokes) {
    for (const name of [groupOf(tool), tool].filter(Boolean)) await button(page, name).click();
    // The card may lie over the stage.
    if (tool) await page.locator(".strip .readout").click();
    await frames(page);
    for (const [first, ...rest] of strokes.map(pointsOf)) {
      await page.mouse.move(...pixelOf(first));
      await page.mouse.down();
      for (const point of rest) await page.mouse.move(...pixelOf(point), { steps: 4 });
      await page.mouse.up();
      await frames(page);
    }
  }
  return { page, use };
}

/** The same on the phone with a finger, at 50 pixels to a metre. */
export async function withFinger(t) {
  const page = await open(t, { ...PHONE, ...CLIPBOARD, ...PAUSED });
  const { height } = await page.locator("#stage").boundingBox();
  const corners = { min: [0, 0], max: [7.8, height / 50] };
  await page.evaluate((scene) => carom.load(scene), { version: 1, ...YARD, view: corners, bounds: corners });
  const { touch } = await device(page);
  const pixel = ([x, y]) => [50 * x, height - 50 * y];
  async function use(tool, ...strokes) {
    if (tool) await page.getByRole("button", { name: /^Tools:/ }).tap();
    for (const name of [groupOf(tool), tool].filter(Boolean)) await button(page, name).tap();
    if (await page.locator(".toolbox").isVisible()) await page.getByRole("button", { name: /^Tools:/ }).tap();
    for (const [first, ...rest] of strokes.map(pointsOf)) {
      await touch("Start", pixel(first));
      for (const point of rest) await touch("Move", pixel(point));
      // A finger that lifts in mid-flight flings, and the browser takes the next tap to stop that.
      if (rest.length > 0) await page.waitForTimeout(150);
      await touch("End");
      await frames(page);
    }
  }
  return { page, use, touch };
}

/** Every bit of the bodies' motion, this many steps on. */
export const posesAfter = (page, steps) =>
  page.evaluate((steps) => {
    carom.world.step(steps);
    return [carom.world.time, ...carom.world.poses(), ...carom.world.positions()];
  }, steps);

/** After a reload, and from a link, the machine starts the same and goes on to the same bits. */
export async function assertKeptAndShared(t, page) {
  const start = async (page) => {
    await button(page, "Reset").click();
    await frames(page);
    const { bodies, joints, balls, walls } = await saved(page);
    return { bodies, joints, balls, walls };
  };
  await page.evaluate(() => carom.pause());
  const [built, run] = [await start(page), await posesAfter(page, 90)];
  await page.reload();
  await page.waitForFunction(() => window.carom, undefined, { polling: 20 });
  assert.deepEqual(await start(page), built);

  await button(page, "Share").click();
  await button(page, "Copy link").click();
  const receiver = await open(t, { url: await page.locator(".copied").inputValue(), ...PAUSED });
  assert.deepEqual(await start(receiver), built);
  assert.deepEqual([await posesAfter(page, 90), await posesAfter(receiver, 90)], [run, run]);
}
