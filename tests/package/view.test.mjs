// What code asks of a view: its camera, the looks of things, drawing, pointers, and rest.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertColor, assertNear, colorAt, differs, frames, RED, until } from "../page/kit.mjs";
import { BLUE, mountOnHost, openHost, RED_BALL } from "./kit.mjs";

const [GREEN, WHITE] = [
  [0, 255, 0],
  [255, 255, 255],
];
const ball = (keys) => ({ ...RED_BALL.balls[0], ...keys });
const box = (keys) => ({ position: [2, 1.5], shapes: [{ box: [2, 0.5] }], pinned: true, ...keys });
const requests = (page) => page.evaluate(() => rig.requests.size);

async function drag(page, from, to) {
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to, { steps: 3 });
  await frames(page, 30);
  await page.mouse.up();
}

test("points go between the world and the viewport, on a page that is scrolled and scaled", async (t) => {
  const page = await openHost(t, { css: "#host { margin: 200px 50px; scale: 0.5; transform-origin: 0 0 }" });
  await mountOnHost(page);
  await page.evaluate(() => scrollTo(0, 120));
  const [pixel, point] = await page.evaluate(() => [view.toScreen([2, 1.5]), view.toWorld([50, 80])]);
  assertNear([...pixel, ...point], [150, 155, 0, 3], 1e-9);
  await assertColor(page, pixel, RED);
});

test("the camera goes where it is sent, and after a thing", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page);
  await page.evaluate(() => view.setCamera({ center: [3, 1.5], scale: 50 }));
  await frames(page);
  await assertColor(page, [150, 150], RED);
  const { min, max } = await page.evaluate(() => view.camera);
  assertNear([...min, ...max], [-1, -1.5, 7, 4.5], 1e-9);
  await page.evaluate(() => {
    view.setCamera({ follow: { ball: 0 } });
    view.world.setBall(0, { velocity: [30, 0] });
  });
  await frames(page, 60);
  await assertColor(page, [200, 150], RED);
  await page.evaluate(() => view.setCamera({ min: [0, 0], max: [8, 3] }));
  const { scale, follow } = await page.evaluate(() => view.camera);
  assert.deepEqual([scale, follow], [50, null]);
});

for (const webgl of [true, false]) {
  const painter = webgl ? "WebGL" : "Canvas 2D";

  test(`things have their own colour, order, image and words, in ${painter}`, async (t) => {
    const files = {
      "lime.svg": '<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 1 1"><path d="M0 0h1v1H0z" fill="lime"/></svg>',
    };
    const page = await openHost(t, { files, css: "#host { --brand: rgb(0 255 0) }" });
    await mountOnHost(page, { webgl }, { bodies: [box({ color: "var(--brand)", ignores: [0] })] });
    const after = async (change, pixel, color) => {
      await page.evaluate(change);
      await frames(page, 2);
      if (color) await assertColor(page, pixel, color);
    };
    await after(() => {}, [195, 145], RED);
    await after(() => view.world.setBody(0, { order: 1 }), [195, 145], GREEN);
    await after(() => view.world.setBody(0, { hidden: true }), [120, 145], BLUE);
    await after(() => view.world.setBall(0, { color: "hsl(0 0% 100%)" }), [195, 145], WHITE);
    await after(() => view.world.setBall(0, { text: "█" }));
    assert.ok(differs(await colorAt(page, [200, 150]), WHITE));
    await after(() => view.world.setBall(0, { text: null, image: "lime.svg" }));
    // The image wakes the view when it has come.
    while (differs(await colorAt(page, [195, 145]), GREEN) && page.errors.length === 0) await frames(page);
    await assertColor(page, [245, 105], BLUE);
    assert.deepEqual(page.errors, []);
  });

  test(`the page draws under the scene and over it, in ${painter}`, async (t) => {
    const page = await openHost(t);
    await mountOnHost(page, { webgl, paused: true });
    await page.evaluate(() => {
      const band =
        (fillStyle, y) =>
        ({ context, toCanvas, width }) =>
          Object.assign(context, { fillStyle }).fillRect(0, toCanvas([0, y])[1], width, 10);
      view.on("under", band("white", 1.8));
      view.on("under", () => view.noSuchMethod());
      window.stopDrawing = view.on("over", band("lime", 1.3));
    });
    await frames(page, 2);
    for (const [pixel, color] of [
      [[20, 125], WHITE],
      [[200, 125], RED],
      [[200, 175], GREEN],
    ])
      await assertColor(page, pixel, color);
    await page.evaluate(() => stopDrawing());
    await frames(page, 2);
    await assertColor(page, [200, 175], RED);
  });
}

test("pointer events name the topmost thing and the point", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page, { paused: true }, { bodies: [box({ ignores: [0] })] });
  await page.evaluate(() => {
    window.heard = [];
    view.on("click", ({ thing, point }) => heard.push([thing, point]));
  });
  for (const x of [200, 125, 25]) await page.mouse.click(x, 150);
  await drag(page, [25, 25], [100, 25]);
  const expected = [
    [{ ball: 0 }, [2, 1.5]],
    [{ body: 0 }, [1.25, 1.5]],
    [null, [0.25, 1.5]],
  ];
  assert.deepEqual(await page.evaluate(() => heard), expected);
});

test("the page has a say in what is dragged, and may hand the pointer a thing", async (t) => {
  const page = await openHost(t);
  const x = () => page.evaluate(() => view.world.positions()[0]);
  for (const [pinned, carry, expected] of [
    [true, '"loose"', 2],
    [false, '"loose"', 3],
    [false, "({ ball }) => ball > 0", 2],
    [true, "({ ball }) => ball === 0", 3],
  ]) {
    const changed = JSON.stringify({ ...RED_BALL, balls: [ball({ pinned })] });
    await page.evaluate(
      `Carom.mount(host, ${changed}, { pointer: { carry: ${carry} } }).then((made) => { window.view = made })`,
    );
    await drag(page, [200, 150], [300, 150]);
    assertNear(await x(), expected, 0.01);
    await page.evaluate(() => view.destroy());
  }
  await mountOnHost(page, { pointer: {} }, { balls: [] });
  await page.evaluate(() => {
    view.on("pointerdown", ({ point, source }) =>
      view.grab({ ball: view.world.addBall({ position: point, radius: 0.2 }) }, source),
    );
  });
  await drag(page, [50, 50], [300, 150]);
  assertNear(await x(), 3, 0.01);
});

test("a world at rest asks for no frames, until something is done to it", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page, {}, { gravity: [0, -9], bounds: { min: [0, 0], max: [4, 3] } });
  for (const disturb of [
    () => view.world.applyImpulse({ ball: 0 }, [0, 3]),
    () => view.world.setSettings({ gravity: [0, 9] }),
    () => view.world.setBall(0, { color: "lime" }),
  ]) {
    await frames(page, 240);
    assert.deepEqual([await requests(page), await page.evaluate(() => view.playing)], [0, true]);
    await page.evaluate(disturb);
    assert.equal(await requests(page), 1);
  }
  await frames(page, 2);
  await assertColor(page, [195, 45], GREEN);
});

test("a hook is called at each of the view's steps, and may destroy the view", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page);
  await page.evaluate(() => {
    window.steps = 0;
    view.world.on("step", () => ++steps === 200 && view.destroy());
  });
  await frames(page, 150, 30);
  assert.deepEqual([await page.evaluate(() => steps), await requests(page), page.errors], [200, 0, []]);
});

for (const hertz of [30, 60, 144]) {
  test(`an obstacle that moves throws a ball at twice its own speed, at ${hertz} frames a second`, async (t) => {
    const css = "#bat { position: absolute; top: 100px; left: 20px; width: 40px; height: 100px }";
    const page = await openHost(t, { body: '<div id="host"></div><div id="bat"></div>', css });
    await mountOnHost(page, { obstacles: "#bat" }, { balls: [ball({ restitution: 1 })] });
    const velocity = await page.evaluate((hertz) => {
      for (let frame = 0; frame < 0.75 * hertz; frame++) {
        bat.style.translate = `${(180 * frame) / hertz}px`;
        view.redraw();
        rig.run(1, hertz);
      }
      return view.world.ball(0).velocity;
    }, hertz);
    assertNear(velocity, [3.6, 0], 0.1);
  });
}

test("an obstacle that moves wakes a world at rest", async (t) => {
  const css = "#shelf { position: absolute; top: 200px; left: 100px; width: 200px; height: 20px }";
  const page = await openHost(t, { body: '<div id="host"></div><div id="shelf"></div>', css });
  await mountOnHost(page, { obstacles: "#shelf" }, { gravity: [0, -9] });
  await frames(page, 120);
  assert.equal(await requests(page), 0);
  await page.evaluate(() => shelf.remove());
  await until(page, () => rig.requests.size > 0);
  await frames(page, 30);
  assert.ok(await page.evaluate(() => view.world.positions()[1] < 1));
});

test("a wrong argument is named, and moves nothing", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page, { paused: true });
  const [before, messages, after] = await page.evaluate(() => {
    const refusal = (action) => {
      try {
        action();
      } catch (error) {
        return error.message.split(/[:;]/)[0];
      }
    };
    const actions = [
      () => view.toWorld({ x: 1, y: 2 }),
      () => view.toScreen([1, Number.NaN]),
      () => view.setCamera({ center: [9, 9], scale: 0 }),
      () => view.setCamera({ center: [9, 9], follow: { ball: 5 } }),
      () => view.setCamera({ zoom: 2 }),
      () => view.grab({ ball: 0 }),
      () => view.on("tap", () => {}),
    ];
    return [view.camera, actions.map(refusal), view.camera];
  });
  assert.deepEqual(messages, ["pixel", "point", "scale", "follow", "unknown camera key `zoom`", "event", "type"]);
  assert.deepEqual(after, before);
});
