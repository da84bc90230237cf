import assert from "node:assert/strict";
import { test } from "node:test";
import { assertColor, assertNear, colorAt, differs, frames, RED } from "../page/kit.mjs";
import { BLUE, mountOnHost, openHost } from "./kit.mjs";

const GREEN = [0, 255, 0];
const FALLING = { gravity: [0, -9] };
const height = (page) => page.evaluate(() => view.world.positions()[1]);

test("the page shows through, unless a background is given", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page);
  await assertColor(page, [200, 150], RED);
  await assertColor(page, [20, 20], BLUE);
  await page.evaluate(() => view.destroy());
  await mountOnHost(page, { background: "lime" });
  await assertColor(page, [20, 20], GREEN);
});

async function reshape(page) {
  await page.evaluate(() => Object.assign(host.style, { width: "600px", height: "200px" }) && null);
  await page.waitForFunction(() => view.canvas.width === 600, null, { polling: 20 });
}

test("walls follow the element, and take loose balls and the weather along", async (t) => {
  const page = await openHost(t);
  const emitters = [{ position: [0, 3], to: [4, 3], rate: 0, ball: { radius: 0.1 } }];
  await mountOnHost(page, { walls: true }, { ...FALLING, emitters });
  await reshape(page);
  await frames(page, 90);
  const corners = await page.evaluate(({ world } = view) => [world.settings().bounds.max, world.emitters()[0].to]);
  assertNear(corners.flat(), [6, 2, 6, 2], 1e-9);
  await assertColor(page, [300, 195], RED);
});

test("an element of another shape bends no ramp and stretches no rod", async (t) => {
  const page = await openHost(t);
  const balls = [
    { position: [2, 2.5], radius: 0.05, pinned: true },
    { position: [3, 2], radius: 0.2 },
  ];
  const built = { balls, rods: [{ a: 0, b: 1 }], walls: [{ from: [0.5, 1.5], to: [2.5, 0.772] }] };
  await mountOnHost(page, { walls: true, paused: true }, built);
  const parts = () => page.evaluate(({ world } = view) => [world.walls(), world.rods(), [...world.positions()]]);
  const before = await parts();
  await reshape(page);
  assert.deepEqual(await parts(), before);
  const { min, max } = await page.evaluate(() => view.world.settings().bounds);
  assertNear([...min, ...max], [-2.5, 0, 6.5, 3], 1e-9);
});

test("the pointer does only what it is allowed to", async (t) => {
  const page = await openHost(t);
  for (const [pointer, count, x] of [
    [{}, 1, 2],
    [undefined, 1, 3],
    [{ add: true }, 2, 2],
  ]) {
    await mountOnHost(page, { pointer, paused: true });
    await page.mouse.move(200, 150);
    await page.mouse.down();
    await page.mouse.move(300, 150);
    await page.mouse.up();
    await page.mouse.click(50, 50);
    assertNear(await page.evaluate(() => [view.world.count, view.world.positions()[0]]), [count, x], 1e-9);
    await page.evaluate(() => view.destroy());
  }
});

for (const webgl of [true, false]) {
  test(`an image or an emoji stands in for a ball and turns with it, in ${webgl ? "WebGL" : "Canvas 2D"}`, async (t) => {
    const shapes = '<path d="M0 0h2v2H0z" fill="#fff"/><path d="M1 0h1v1H1z" fill="lime"/>';
    const files = { "ball.svg": `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 2 2">${shapes}</svg>` };
    const page = await openHost(t, { files });
    await mountOnHost(page, { webgl, image: "ball.svg" });
    await assertColor(page, [220, 130], GREEN);
    await assertColor(page, [245, 105], BLUE);
    await page.evaluate(() => view.world.setBall(0, { angle: Math.PI / 2 }));
    await frames(page, 3);
    await assertColor(page, [180, 130], GREEN);
    await assertColor(page, [220, 130], [255, 255, 255]);

    await page.evaluate(() => view.destroy());
    // Not every machine has a font with emoji.
    await mountOnHost(page, { webgl, emoji: "I" });
    const middle = await colorAt(page, [200, 150]);
    assert.ok(differs(middle, RED) && differs(middle, BLUE), `${middle}`);
    await assertColor(page, [240, 150], BLUE);
  });
}

test("a ball rests on an element, unseen, and follows when it moves or goes", async (t) => {
  const css = "#shelf { position: absolute; left: 100px; top: 250px; width: 200px; height: 150px; border-radius: 8px }";
  const page = await openHost(t, { body: '<div id="host"></div><div id="shelf"></div>', css });
  await mountOnHost(page, { obstacles: "div" }, FALLING);
  await frames(page, 60);
  assertNear(await height(page), 1, 0.01);
  await assertColor(page, [120, 250], BLUE);
  await page.evaluate(() => Object.assign(shelf.style, { top: "150px" }) && null);
  await frames(page, 30);
  assertNear(await height(page), 2, 0.01);
  await page.evaluate((changes) => view.load({ ...scene, ...changes }), FALLING);
  await frames(page, 30);
  assertNear(await height(page), 2, 0.01);
  await page.evaluate(() => shelf.remove());
  await frames(page, 60);
  assert.ok((await height(page)) < 0);
});

test("a frame's impacts come in one batch, after a load too", async (t) => {
  const page = await openHost(t);
  await page.evaluate(async () => {
    window.batches = [];
    const view = await Carom.mount(host, scene, { onImpacts: (impacts) => batches.push(impacts) });
    const balls = [1, -1].map((way) => ({ position: [way, 0], velocity: [7 * way, 0], radius: 0.5 }));
    view.load({ version: 1, bounds: { min: [-2, -2], max: [2, 2] }, balls });
  });
  await frames(page, 12);
  const batches = await page.evaluate(() => batches);
  assert.deepEqual(
    batches.map((batch) => batch.map(({ struck }) => struck.edge).sort()),
    [["left", "right"]],
  );
  assertNear(batches[0][0].time, 0.5 / 7, 1e-12);
});

test("a wrong option is refused by name, and leaves nothing behind", async (t) => {
  const page = await openHost(t);
  const cases = [
    [{ pasued: true }, /pasued/],
    [{ walls: "yes" }, /walls: expected true or false/],
    [{ pointer: { cary: true } }, /did you mean `carry`/],
    [{ background: "blu" }, /background/],
    [{ image: "gone.png" }, /could not load gone.png/],
    [{ obstacles: "##" }, /not a valid selector/],
  ];
  for (const [options, words] of cases) await assert.rejects(mountOnHost(page, options), words);
  await assert.rejects(
    page.evaluate(() => Carom.mount(null, scene)),
    /needs an element/,
  );
  assert.deepEqual(await page.evaluate(() => [host.children.length, rig.requests.size]), [0, 0]);
});
