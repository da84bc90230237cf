import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNear, button, frames, LAPTOP, open, PHONE, pixelOf, saved } from "./kit.mjs";
import { findFaults } from "./layout-kit.mjs";
import { body, field, type, withFinger, withMouse, YARD } from "./machines-kit.mjs";
import { keys, told } from "./work-kit.mjs";

const LEVER = {
  ...YARD,
  bodies: [{ position: [7, 3], shapes: [{ box: [2, 1] }] }],
  joints: [{ type: "hinge", a: { body: 0 }, at: [6.25, 3] }],
  walls: [{ from: [9, 1], to: [12, 2] }],
  balls: [{ position: [11, 4], radius: 0.4 }],
};
const summary = (page) => page.locator(".selection-name").textContent();
const hinge = async (page) => (await saved(page)).joints[0];

test("the mouse moves, resizes and turns a body with its hinge, and undo takes back each", async (t) => {
  const { page, use } = await withMouse(t, { scene: LEVER });
  const before = await saved(page);
  await use("Select", [7.5, 3, 6.5, 3.3]);
  assertNear((await hinge(page)).fixing.b, [5.25, 3.3], 1e-9);
  await use(undefined, [7.07, 3.3, 8.07, 3.3], [6.5, 4.13, 5.6, 4.7]);
  assert.equal(await summary(page), "Box · 3 × 1 m · 45°");
  await keys(page, "Control+z", "Control+z", "Control+z");
  assert.deepEqual(await saved(page), before);
});

test("Shift adds to the selection, which is recoloured, duplicated and deleted as one", async (t) => {
  const { page, use } = await withMouse(t, { scene: LEVER });
  await use("Select", [7.5, 3]);
  await page.keyboard.down("Shift");
  await use(undefined, [11, 4], [8.8, 0.5, 12.5, 2.2]);
  await page.keyboard.up("Shift");
  assert.equal(await summary(page), "3 parts");
  await page.getByRole("group", { name: "Selection" }).getByLabel("Colour").fill("#123456");
  await button(page, "Duplicate").click();
  const { bodies, balls, walls, joints } = await saved(page);
  assert.deepEqual(
    [...bodies, ...balls].map(({ color }) => color),
    Array(4).fill("#123456"),
  );
  assert.deepEqual([walls.length, joints[1].a], [2, { body: 1 }]);
  await button(page, "Delete").click();
  assert.deepEqual([(await saved(page)).joints.length, (await saved(page)).walls.length], [1, 1]);
});

test("what is copied is pasted at the mouse, in another work too, and a broken paste says why", async (t) => {
  const { page, use } = await withMouse(t, { scene: LEVER });
  await use("Select", [7.5, 3]);
  await keys(page, "Control+c", "Shift+X", "1");
  await page.mouse.move(...pixelOf([3, 2]));
  await keys(page, "Control+v");
  assertNear([...(await body(page, 0)).position, ...(await hinge(page)).fixing.b], [3, 2, 2.25, 2], 1e-9);
  assert.equal(await summary(page), "Box · 2 × 1 m");
  await page.evaluate(async () =>
    navigator.clipboard.writeText((await navigator.clipboard.readText()).replace("[2.0,", "[0,")),
  );
  await keys(page, "Control+v");
  await told(page, /box/);
  assert.equal((await saved(page)).bodies.length, 1);
});

test("the keyboard selects, moves and turns, and types exact values for a body, a motor and a wall", async (t) => {
  const page = await open(t, { scene: LEVER });
  await keys(page, "s", "n", "Control+ArrowUp", "q", "q");
  assert.ok(await page.getByText("Box selected.").count());
  assertNear([(await body(page, 0)).angle, ...(await hinge(page)).fixing.b], [Math.PI / 6, 6.25, 3.08], 1e-9);
  await keys(page, "i");
  assert.equal(await field(page, "Angle (°)").inputValue(), "30");
  await type(page, "Width (m)", "2,5");
  await type(page, "Mass (kg)", "-1");
  assert.match(await page.locator(".field-problem:visible").textContent(), /^Mass must/);
  assert.deepEqual((await body(page, 0)).shapes[0].box, [2.5, 1]);

  await keys(page, "Escape", "Escape", "n", "i");
  await type(page, "Angle (°)", "90");
  await type(page, "Length (m)", "3");
  assertNear((await saved(page)).walls[0].to, [9, 4], 1e-9);

  await keys(page, "Escape", "n", "i");
  for (const name of ["Motor", "Limits"]) await page.getByRole("switch", { name }).press("Space");
  await frames(page);
  await type(page, "Speed (rad/s)", "4");
  await type(page, "Highest (°)", "90");
  await page.getByRole("combobox", { name: "Arrow keys" }).selectOption("Up, as a flipper");
  const { motor, limits } = await hinge(page);
  assert.deepEqual([motor.speed, motor.keys], [4, "up"]);
  assertNear(limits, [-Math.PI / 4, Math.PI / 2], 1e-12);
});

test("a finger selects with a box, drags, copies and pastes", async (t) => {
  const { page, use } = await withFinger(t);
  await use("Box", [1, 4, 2, 3], [3, 4, 4, 3]);
  await use("Select", [0.5, 5, 2, 4, 4.5, 2]);
  assert.equal(await summary(page), "2 parts");
  await use(undefined, [1.5, 3.5, 2, 3, 2.5, 1.5]);
  assertNear((await body(page, 1)).position, [4.5, 1.5], 1e-6);
  await button(page, "Copy").tap();
  await button(page, "Paste").tap();
  assert.equal((await saved(page)).bodies.length, 4);
});

test("the lab's inspector types into a body at the start", async (t) => {
  const page = await open(t, { scene: LEVER });
  await keys(page, "l");
  await page.getByRole("combobox", { name: "Part to inspect" }).selectOption("Body 0");
  await frames(page);
  await type(page, "Position x (m)", "5");
  assertNear((await hinge(page)).fixing.b, [4.25, 3], 1e-9);
});

const TINY = { ...PHONE, viewport: { width: 320, height: 568 } };
for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE, "small phone": TINY })) {
  test(`on a ${name}, the selection's bar and panel are whole and accessible`, async (t) => {
    const page = await open(t, { ...screen, scene: LEVER });
    await keys(page, "s", "n", "Control+c", "i");
    await page.getByText("More properties").click();
    assert.deepEqual(await page.evaluate(findFaults), []);
    await assertAccessible(page, screen);
  });
}
