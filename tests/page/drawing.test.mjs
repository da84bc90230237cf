import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertColor,
  assertNear,
  colorAt,
  differs,
  frames,
  METRES,
  open,
  PAINTERS,
  pixelOf,
  RED,
  STAGE,
  until,
} from "./kit.mjs";

const INK = [0xe8, 0xed, 0xf2];
const red = (position, radius, more) => ({ position, radius, color: "#ff0000", ...more });

const body = (position, shape, more) => ({ position, shapes: [shape], color: "#ff0000", ...more });

/** By how much any channel varies along a row of the screen's pixels. */
async function spreadAlong(page, [x, y], width) {
  const png = await page.screenshot({ clip: { x, y, width, height: 1 } });
  const measure = async (bytes) => {
    const image = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(image.width, 1).getContext("2d");
    context.drawImage(image, 0, 0);
    const { data } = context.getImageData(0, 0, image.width, 1);
    return Math.max(...data.map((channel, index) => Math.abs(channel - data[index % 4])));
  };
  return page.evaluate(measure, [...png]);
}

for (const [painter, before] of PAINTERS) {
  test(`${painter} draws balls, walls, links, ships and both sides of a seam`, async (t) => {
    const scene = {
      ...METRES,
      bounds: { min: [1, 1], max: [12, 6], edges: "wrap" },
      balls: [
        red([1.1, 2], 0.5),
        red([3, 3.005], 0.2),
        red([5, 3.005], 0.2),
        red([5, 5], 0.2),
        red([9, 3], 1, { steering: { thrust: 2, turn: 3 } }),
      ],
      walls: [{ from: [3, 1.505], to: [6, 1.505] }],
      rods: [{ a: 1, b: 2 }],
      springs: [{ a: 2, b: 3, stiffness: 1 }],
    };
    const page = await open(t, { scene, before });
    assert.equal(await page.evaluate(() => rig.paints > 0), painter === "WebGL");
    for (const place of [
      [1.1, 2],
      [11.8, 2],
      [9.7, 3],
    ])
      await assertColor(page, pixelOf(place), RED);
    await assertColor(page, pixelOf([9, 3.8]), STAGE);
    await assertColor(page, [400, 564], INK);
    assert.ok(differs(await colorAt(page, [400, 414]), STAGE), "the rod");
    assert.ok(differs(await colorAt(page, pixelOf([5, 3.28])), STAGE), "the spring");
  });

  test(`${painter} draws bodies with no seam inside, a rim between two of a colour, and thin lines`, async (t) => {
    const u = [
      [0, 0],
      [2, 0],
      [2, 2],
      [1.5, 2],
      [1.4, 0.5],
      [0.6, 0.6],
      [0.5, 2],
      [0, 1.8],
    ];
    const bodies = [
      body([2, 1], { polygon: u }),
      body([6, 2], { box: [1, 1] }),
      body([6.5, 2], { box: [1, 0.5] }),
      body([9, 2.005], { arc: 1, from: 0, to: Math.PI }, { pinned: true }),
      body(
        [11, 2.005],
        {
          segment: [
            [0, 0],
            [1, 0],
          ],
        },
        { pinned: true },
      ),
      body([2, 4], { polygon: u }, { lifetime: 1, fade: 2 }),
    ];
    const page = await open(t, { scene: { ...METRES, bodies }, before });
    await assertColor(page, pixelOf([3, 1.25]), RED);
    await assertColor(page, pixelOf([3, 2.5]), STAGE);
    assert.ok(differs(await colorAt(page, pixelOf([6, 2])), RED), "the rim");
    await assertColor(page, [900, 414], RED);
    await assertColor(page, [900, 614], STAGE);
    await assertColor(page, [1150, 514], RED);
    await assertColor(page, pixelOf([3, 4.25]), [136, 11, 15]);
    // Blending rounds each channel.
    for (const y of [590, 290]) assertNear(await spreadAlong(page, [205, y], 190), 0, 2);
  });

  test(`${painter} draws a hinge, and a rope that sags as far as it is slack`, async (t) => {
    const bodies = [body([3, 5], { box: [1, 1] })];
    const joints = [
      { type: "hinge", a: { body: 0 }, motor: { speed: 1, most: 1 } },
      // A parabola of span 4 that sags by 0.5 is 4.16 long.
      { type: "rope", a: { body: 0 }, to: [7, 5], length: 4.162 },
    ];
    const page = await open(t, { scene: { ...METRES, gravity: [0, -10], bodies, joints }, before });
    assert.ok(differs(await colorAt(page, pixelOf([3, 5])), RED), "the hinge");
    await assertColor(page, pixelOf([5, 5]), STAGE);
    assert.ok(differs(await colorAt(page, pixelOf([5, 4.5])), STAGE), "the rope");
  });
}

test("colours cycle, and fade as a lifetime ends", async (t) => {
  const balls = [red([3, 3], 0.5, { cycle: 3 }), red([6, 3], 0.5, { lifetime: 2, fade: 2 })];
  const page = await open(t, { scene: { ...METRES, balls } });
  await page.evaluate(() => carom.world.step(60));
  await frames(page);
  await assertColor(page, pixelOf([3, 3]), [0, 255, 0]);
  await assertColor(
    page,
    pixelOf([6, 3]),
    RED.map((channel, index) => (channel + STAGE[index]) / 2),
  );
});

test("100,000 balls are one draw call", async (t) => {
  const page = await open(t, { scene: METRES });
  await page.evaluate(() => {
    const ball = (_, index) => ({ position: [index % 400, Math.floor(index / 400)], radius: 0.1 });
    carom.load({ version: 1, balls: Array.from({ length: 100_000 }, ball) });
  });
  await frames(page);
  assert.deepEqual(await page.evaluate(() => rig.draws), [100_000]);
});

test("5,000 boxes are one draw call", async (t) => {
  const box = (_, index) => body([index % 100, Math.floor(index / 100)], { box: [0.8, 0.8] });
  const page = await open(t, { scene: { bodies: Array.from({ length: 5000 }, box) } });
  assert.deepEqual(await page.evaluate(() => rig.draws), [10_000]);
});

test("the picture comes back after a lost context, even while paused", async (t) => {
  const page = await open(t, { scene: { ...METRES, balls: [red([4, 3], 0.5)] } });
  await page.evaluate(async () => {
    const canvas = document.getElementById("stage");
    const extension = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
    const heard = (name) => new Promise((resolve) => canvas.addEventListener(name, () => setTimeout(resolve)));
    extension.loseContext();
    await heard("webglcontextlost");
    extension.restoreContext();
    await heard("webglcontextrestored");
  });
  await frames(page);
  await assertColor(page, pixelOf([4, 3]), RED);
});

for (const deviceScaleFactor of [1.5, 3]) {
  test(`at a pixel ratio of ${deviceScaleFactor} the canvas has a pixel for each of the device's`, async (t) => {
    const page = await open(t, { deviceScaleFactor, viewport: { width: 700, height: 453 }, reducedMotion: "reduce" });
    const size = await page.locator("#stage").evaluate(({ width, height }) => [width, height]);
    assert.deepEqual(size, [700 * deviceScaleFactor, 400 * deviceScaleFactor]);
  });
}

test("the stage follows the system's theme", async (t) => {
  const page = await open(t, { scene: METRES });
  await assertColor(page, [600, 400], STAGE);
  await page.emulateMedia({ colorScheme: "light" });
  await until(page, () => rig.requests.size > 0);
  await frames(page);
  await assertColor(page, [600, 400], [0xf7, 0xf5, 0xf0]);
});

for (const [painter, before] of PAINTERS) {
  test(`a great crowd of specks is drawn as dust, under a larger ball, in ${painter}`, async (t) => {
    const grid = { from: [1, 1], columns: 400, rows: 400, spacing: 0.005 };
    const fills = [{ grid, ball: { radius: 0.002, colors: ["#ff0000"] } }];
    const balls = [{ position: [2.5, 2.5], radius: 0.2, color: "#00ff00" }];
    const page = await open(t, { scene: { ...METRES, collisions: "none", balls, fills }, before });
    await assertColor(page, pixelOf([1.1, 2.9]), RED);
    await assertColor(page, pixelOf([2.45, 2.5]), [0, 255, 0]);
    await assertColor(page, pixelOf([3.1, 2]), STAGE);
    assert.ok((await page.evaluate(() => Math.max(0, ...rig.draws))) < 100);
  });
}
