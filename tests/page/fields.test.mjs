import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertNear,
  button,
  colorAt,
  differs,
  frames,
  LAPTOP,
  METRES,
  open,
  PAINTERS,
  PHONE,
  pixelOf,
  STAGE,
  saved,
} from "./kit.mjs";
import { assertKeptAndShared, body, type, withFinger, withMouse, YARD } from "./machines-kit.mjs";
import { PAUSED } from "./work-kit.mjs";

const regions = (page) => page.evaluate(() => carom.world.regions());

for (const [hand, begin, screen] of [
  ["a mouse", withMouse, LAPTOP],
  ["a finger", withFinger, PHONE],
]) {
  test(`${hand} floats a box, pushes it, and puts a charge in a field behind a beam`, async (t) => {
    const { page, use } = await begin(t);
    await use("Liquid", [1.5, 2, 4.5, 0.02]);
    await use("Box", [2, 3, 4, 3.5]);
    await page.evaluate(() => carom.world.step(600));
    await frames(page, 2);
    assertNear((await body(page, 0)).position[1], 2, 0.01);

    await use("Force", [3, 2, 4, 2]);
    await use("Electric", [5, 0.02, 7, 6]);
    await use("Magnetic", [5, 4, 7, 6]);
    await use("Sensor", [5, 3, 7, 3]);
    await use("Charge", [6, 1]);
    const { bodies, balls, coulomb } = await saved(page);
    assert.ok(bodies[0].force[0] > 0 && bodies[0].force[1] === 0 && balls[0].charge === 1 && coulomb.k > 0);
    const crossed = await page.evaluate(() => {
      carom.world.logEvents(10);
      carom.world.step(45);
      return carom.world.takeEvents().flatMap(({ type, sensor }) => (sensor === 1 ? [type] : []));
    });
    assert.deepEqual(crossed, ["enter", "leave"]);

    if (screen === LAPTOP) await assertKeptAndShared(t, page);
    await (screen === PHONE ? page.getByRole("button", { name: /^Tools:/ }) : button(page, "Fields")).click();
    await assertAccessible(page, screen);
  });
}

test("the keyboard draws a liquid, selects it, and types its density", async (t) => {
  const page = await open(t, { scene: YARD, ...PAUSED });
  const press = async (...keys) => {
    for (const key of keys) {
      await page.keyboard.press(key);
      await frames(page);
    }
  };
  await press("k", "ArrowLeft", "Enter", "ArrowRight", "ArrowRight", "ArrowDown", "ArrowDown", "Enter", "s", "n", "i");
  await type(page, "Liquid density (kg/m²)", "1 250,5");
  assert.deepEqual(
    (await regions(page)).map(({ density }) => density),
    [1250.5],
  );
  await type(page, "Liquid density (kg/m²)", "-1");
  assert.equal((await regions(page))[0].density, 1250.5);
});

test("a ball's charge, air resistance and static friction are typed, and World switches Coulomb's law", async (t) => {
  const { page, use } = await withMouse(t);
  await use("Ball", [6, 3]);
  await use("Select", [6, 3]);
  await button(page, "Properties").click();
  await page.getByText("More properties").click();
  const typed = {
    "Charge (C)": "-2e-6",
    "Air, quadratic (kg/m)": "0.5",
    "Static friction": "0.8",
    "Torque (N·m)": "3",
  };
  for (const [name, text] of Object.entries(typed)) await type(page, name, text);
  const { charge, air, staticFriction, torque } = (await saved(page)).balls[0];
  assert.deepEqual([charge, air.quadratic, staticFriction, torque], [-2e-6, 0.5, 0.8, 3]);
  await button(page, "World").click();
  await page.getByText("Force between charges").click();
  assert.ok((await saved(page)).coulomb.k > 0);
});

for (const [painter, before] of PAINTERS) {
  test(`${painter} draws a waterline, the signs of fields and of charges, and a sensor`, async (t) => {
    const charged = (x, charge) => ({ position: [x, 5], radius: 0.4, color: "#ffffff", charge });
    const scene = {
      ...METRES,
      regions: [
        { min: [2, 1], max: [4, 2.005], density: 1 },
        { min: [5, 1], max: [5.61, 1.61], electric: [1, 0] },
        { min: [7, 1], max: [7.61, 1.61], magnetic: 1 },
      ],
      balls: [charged(3, 1), charged(5, -1)],
      bodies: [
        {
          position: [5.3, 4],
          shapes: [
            {
              segment: [
                [0, -1],
                [0, 1],
              ],
            },
          ],
          pinned: true,
          sensor: true,
        },
      ],
    };
    const page = await open(t, { scene, before });
    const shows = async (place, behind = STAGE) => differs(await colorAt(page, pixelOf(place)), behind);
    for (const place of [
      [3, 2.01],
      [3, 1.5],
      [5.3, 1.31],
      [7.3, 1.31],
      [5.3, 3.5],
    ])
      assert.ok(await shows(place), `${place}`);
    assert.deepEqual([await shows([3, 2.1]), await shows([5.3, 1.5])], [false, false]);
    const white = [245, 245, 245];
    const signs = [
      [3, 5.1],
      [3.1, 5],
      [5, 5.1],
      [4.9, 5],
    ];
    const marked = [];
    for (const place of signs) marked.push(await shows(place, white));
    assert.deepEqual(marked, [true, true, false, true]);
  });
}
