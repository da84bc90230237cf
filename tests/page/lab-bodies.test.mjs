// The lab on bodies.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, frames, saved } from "./kit.mjs";
import { copied, openLab, parse, press, runFor, select, sendLink, showTab, type } from "./lab-kit.mjs";

/** A puck strikes a bar of the same mass at rest, 0.5 above its centre. The bar's moment is 1. */
const STRIKE = {
  view: { min: [-4, -3], max: [4, 3] },
  balls: [
    { name: "Puck", position: [-1.35, 0.5], velocity: [2, 0], radius: 0.25, mass: 1, restitution: 1, friction: 0 },
  ],
  bodies: [
    { name: "Bar", position: [0, 0], shapes: [{ box: [0.2, 2] }], mass: 1, moment: 1, restitution: 1 },
    { name: "Post", position: [-3, -2], shapes: [{ box: [1, 1] }], pinned: true },
  ],
};
/** Of the impact, by Newton's law: twice the speed of approach, over 1/m + 1/M + arm²/moment. */
const impulse = (barMass) => 4 / (1 + 1 / barMass + 0.25);

test("a body is chosen on the stage, is graphed by its angle, and stays chosen in a link", async (t) => {
  const page = await openLab(t, STRIKE);
  const { x, y, width, height } = await page.locator("#stage").boundingBox();
  await page.mouse.click(x + width / 2, y + height / 2);
  await frames(page);
  assert.deepEqual([(await saved(page)).lab.body, (await saved(page)).lab.ball], [0, undefined]);
  await select(page, "Part to inspect", "Post");
  await select(page, "Quantity of graph 1", "Angle");
  await select(page, "Subject of graph 1", "Bar");
  assert.deepEqual(await page.locator(".lab-lettering [aria-hidden] span").allTextContents(), ["Puck", "Bar"]);

  const student = await sendLink(t, page);
  await runFor(student, 0.8);
  const last = (await copied(student, "graph 1")).at(-1);
  assertNear(last["Bar angle (rad)"], -0.5 * impulse(1) * (last["Time (s)"] - 0.5), 1e-5);
});

test("a body has its row in the table of an impact, its columns in the recording, and its trials", async (t) => {
  const page = await openLab(t, { ...STRIKE, lab: { body: 0 } });
  await runFor(page, 0.8);
  assert.ok(await page.getByRole("rowheader", { name: "Bar" }).first().isVisible());
  const [impact] = await copied(page, "the impacts");
  assert.deepEqual([impact.First, impact.Second], ["Puck", "Bar"]);
  assertNear(
    [impact["Second momentum x after (kg m/s)"], impact["Total kinetic energy after (J)"]],
    [impulse(1), 2],
    1e-5,
  );
  const last = parse(await page.evaluate(() => carom.csv())).at(-1);
  assertNear([last["Bar vx (m/s)"], last["Bar spin (rad/s)"]], [impulse(1), -0.5 * impulse(1)], 1e-5);
  assert.ok(!("Post x (m)" in last));

  await press(page, "Keep trial");
  await type(page, "Mass", 4);
  await runFor(page, 0.8);
  await press(page, "Keep trial");
  await showTab(page, "Trials");
  const rows = await copied(page, "the trials");
  assertNear(
    rows.flatMap((row) => [row["Bar mass (kg)"], row["Bar velocity x after (m/s)"]]),
    [1, impulse(1), 4, impulse(4) / 4],
    1e-5,
  );
});
