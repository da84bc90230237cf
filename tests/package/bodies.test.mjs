import assert from "node:assert/strict";
import { test } from "node:test";
import { assertColor, assertNear, frames, RED, until } from "../page/kit.mjs";
import { BLUE, mountOnHost, openHost, RED_BALL } from "./kit.mjs";

const BLOCK = { position: [2, 1.5], shapes: [{ box: [1, 1] }], color: "#ff0000", restitution: 0 };
const alone = (changes) => ({ balls: [], bodies: [{ ...BLOCK, ...changes }] });
const pose = (page) => page.evaluate(() => [...view.world.poses()]);

test("both painters draw a body, which falls to the element's floor", async (t) => {
  const page = await openHost(t);
  for (const webgl of [true, false]) {
    await mountOnHost(page, { webgl, walls: true }, { ...alone(), gravity: [0, -9] });
    // No disc of this size would reach the corner.
    await assertColor(page, [242, 192], RED);
    await frames(page, 60);
    assertNear(await pose(page), [2, 0.5, 0], 0.01);
    await assertColor(page, [242, 292], RED);
    await assertColor(page, [200, 150], BLUE);
    await page.evaluate(() => view.destroy());
  }
});

test("a body lands on an obstacle", async (t) => {
  const page = await openHost(t, {
    body: '<div id="host"></div><div id="shelf"></div>',
    css: "#shelf { position: absolute; left: 100px; top: 250px; width: 200px; height: 20px }",
  });
  await mountOnHost(page, { obstacles: "#shelf" }, { ...alone(), gravity: [0, -9] });
  await frames(page, 60);
  assertNear(await pose(page), [2, 1, 0], 0.01);
});

test("the pointer carries a body, unless that is switched off", async (t) => {
  const page = await openHost(t);
  for (const [pointer, x] of [
    [{}, 2],
    [undefined, 3],
  ]) {
    await mountOnHost(page, { pointer }, alone());
    await page.mouse.move(200, 150);
    await page.mouse.down();
    await page.mouse.move(300, 150, { steps: 4 });
    await frames(page, 60);
    await page.mouse.up();
    assertNear((await pose(page))[0], x, 0.02);
    await page.evaluate(() => view.destroy());
  }
});

test("the arrow keys work a motor", async (t) => {
  const page = await openHost(t);
  const joints = [{ type: "hinge", a: { body: 0 }, motor: { speed: 2, most: 100, keys: "horizontal" } }];
  await mountOnHost(page, { keys: "page" }, { ...alone(), joints });
  const spin = () => frames(page, 10).then(() => page.evaluate(() => view.world.body(0).spin));
  assertNear(await spin(), 0, 1e-9);
  await page.keyboard.down("ArrowRight");
  assertNear(await spin(), 2, 1e-6);
  await page.keyboard.up("ArrowRight");
  assertNear(await spin(), 0, 1e-6);
});

test("the tag tells of impacts with bodies, and of a body that is wrong", async (t) => {
  const elastic = { restitution: 1, friction: 0 };
  const scene = {
    ...RED_BALL,
    balls: [{ position: [0.5, 1.5], velocity: [3, 0], radius: 0.5, mass: 1, ...elastic }],
    bodies: [{ ...BLOCK, ...elastic }],
    walls: [{ from: [3, 0], to: [3, 3] }],
  };
  const wrong = { version: 1, bodies: [BLOCK], joints: [{ type: "hinge", a: { body: 1 } }] };
  const page = await openHost(t, {
    files: { "right.json": JSON.stringify(scene), "wrong.json": JSON.stringify(wrong) },
  });
  await page.evaluate(() => {
    Object.assign(window, { heard: [], refusals: [] });
    host.innerHTML = '<carom-scene src="right.json" impacts></carom-scene><carom-scene src="wrong.json"></carom-scene>';
    host.firstChild.addEventListener("impacts", ({ detail }) => heard.push(...detail));
    host.lastChild.addEventListener("error", ({ message }) => refusals.push(message));
  });
  await until(page, () => host.firstChild.view && refusals.length > 0);
  assert.deepEqual(await page.evaluate(() => refusals), ["joints[0].a: no body has the id 1"]);

  await frames(page, 25);
  const heard = await page.evaluate(() => heard);
  const told = heard.map(({ ball, body, struck }) => [ball?.id, body?.id, struck.body?.id, struck.wall]);
  assert.deepEqual(told, [
    [0, undefined, 0, undefined],
    [undefined, 0, undefined, 0],
  ]);
  assertNear([heard[0].time, heard[1].time, heard[1].body.velocityAfter[0]], [0.5 / 3, 1 / 3, -3], 1e-6);
});
