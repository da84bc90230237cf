import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertColor,
  assertNear,
  button,
  colorAt,
  count,
  device,
  differs,
  frames,
  METRES,
  open,
  PHONE,
  pixelOf,
  play,
  RED,
  STAGE,
  saved,
  time,
  until,
} from "./kit.mjs";

const BALL = { position: [4, 3], radius: 0.5, color: "#ff0000" };

test("in real time, a click on the opening scene adds a ball that is drawn there, and the hint fades", async (t) => {
  const page = await open(t, { realTime: true, reducedMotion: "reduce" });
  const [before, spot] = [await count(page), [683, 180]];
  await assertColor(page, spot, STAGE);
  assert.ok(await page.getByText("Click to add a ball").isVisible());
  await page.mouse.click(...spot);
  await page.getByText(`${before + 1} balls`).waitFor();
  assert.ok(differs(await colorAt(page, spot), STAGE));
  await page.getByText("Click to add a ball").waitFor({ state: "hidden" });
});

test("clicks give balls of different sizes and colours, each where it was asked for", async (t) => {
  const page = await open(t, { scene: METRES });
  const places = [2, 3, 4, 5, 6, 7].map((x) => [x, 3]);
  for (const place of places) await page.mouse.click(...pixelOf(place));
  const { balls } = await saved(page);
  assertNear(
    balls.flatMap((ball) => ball.position),
    places.flat(),
    1e-6,
  );
  assert.equal(new Set(balls.map((ball) => ball.radius)).size, places.length);
  await frames(page);
  const colors = [];
  for (const place of places) colors.push(await colorAt(page, pixelOf(place)));
  assert.ok(colors.some((color) => differs(color, colors[0])));
});

test("a drag shows the path ahead, and launches the ball along it", async (t) => {
  const page = await open(t, { scene: { ...METRES, gravity: [0, -10] } });
  await page.mouse.move(...pixelOf([2, 2]));
  await page.mouse.down();
  await page.mouse.move(...pixelOf([3, 3]));
  await frames(page);
  // Thrown at (4, 4), it peaks after 0.4 s.
  assert.ok(differs(await colorAt(page, pixelOf([2 + 4 * 0.4, 2 + 0.8])), STAGE));
  await page.mouse.up();
  assertNear((await saved(page)).balls[0].velocity, [4, 4], 1e-6);
});

test("holding pours until the release", async (t) => {
  const page = await open(t, { scene: METRES });
  await page.mouse.move(600, 300);
  await page.mouse.down();
  await play(page, 60);
  await page.mouse.up();
  await frames(page, 30);
  assert.equal(await count(page), 11);
});

test("a carried ball follows the pointer, pushes another aside, and is thrown at the pointer's speed", async (t) => {
  const page = await open(t, { scene: { ...METRES, balls: [BALL, { position: [5.5, 3.4], radius: 0.3 }] } });
  const { mouse } = await device(page);
  await play(page, 0);
  await mouse("Pressed", pixelOf([4, 3]), 0);
  await mouse("Moved", pixelOf([6, 3]), 0.5);
  await frames(page, 30);
  const { balls } = await saved(page);
  assertNear(balls[0].position, [6, 3], 0.01);
  assert.ok(balls[1].position[1] > 3.8);
  for (let move = 0; move < 4; move++) await mouse("Moved", pixelOf([6, 3 - 0.2 * move]), 1 + 0.04 * move);
  await mouse("Released", pixelOf([6, 2.2]), 1.16);
  assertNear((await saved(page)).balls[0].velocity, [0, -5], 0.05);
});

test("a pen adds a ball", async (t) => {
  const page = await open(t, { scene: METRES });
  const { mouse } = await device(page);
  await mouse("Pressed", pixelOf([4, 3]), 0, "pen");
  await mouse("Released", pixelOf([4, 3]), 0.1, "pen");
  assertNear((await saved(page)).balls[0].position, [4, 3], 1e-6);
});

test("a tap adds one ball, and a pinch magnifies it and adds none", async (t) => {
  const page = await open(t, { ...PHONE, scene: METRES });
  const { touch } = await device(page);
  await page.touchscreen.tap(195, 400);
  await until(page, () => carom.world.count === 1);
  await frames(page);
  assert.ok(differs(await colorAt(page, [195, 400]), STAGE));
  await assertColor(page, [195, 430], STAGE);
  await touch("Start", [155, 400], [235, 400]);
  await touch("Move", [35, 400], [355, 400]);
  await touch("End");
  await frames(page);
  assert.ok(differs(await colorAt(page, [195, 430]), STAGE));
  assert.equal(await count(page), 1);
});

test("the wheel zooms about the pointer, the right button pans, and Fit undoes both", async (t) => {
  const page = await open(t, { scene: { ...METRES, balls: [BALL] } });
  const [x, y] = pixelOf(BALL.position);
  await page.mouse.move(x, y);
  await page.mouse.wheel(0, -400);
  await until(page, () => rig.requests.size > 0);
  await frames(page);
  await assertColor(page, [x - 95, y], RED);
  await assertColor(page, [x - 105, y], STAGE);
  await page.mouse.down({ button: "right" });
  await page.mouse.move(x + 300, y);
  await page.mouse.up({ button: "right" });
  await frames(page);
  await assertColor(page, [x + 300, y], RED);
  await page.keyboard.press("0");
  await frames(page);
  await assertColor(page, [x - 45, y], RED);
  await assertColor(page, [x - 55, y], STAGE);
  assert.equal(await count(page), 1);
});

test("the view follows a ball, which leaves a trail", async (t) => {
  const page = await open(t, { scene: { ...METRES, balls: [{ ...BALL, velocity: [6, 0] }] } });
  await page.keyboard.press("f");
  await page.keyboard.press("t");
  await play(page, 30);
  await assertColor(page, [683, 357], RED);
  await assertColor(page, [683 - 70, 357], RED);
  await assertColor(page, [683 + 70, 357], STAGE);
});

const SHIP = { ...METRES, balls: [{ ...BALL, steering: { thrust: 2, turn: 3 } }] };

test("arrow keys turn a ship and thrust it for as long as they are held", async (t) => {
  const page = await open(t, { scene: SHIP });
  await play(page, 0);
  async function hold(key) {
    const start = await time(page);
    await page.keyboard.down(key);
    await frames(page, 20);
    await page.keyboard.up(key);
    const held = (await time(page)) - start;
    await frames(page, 5);
    return held;
  }
  const speed = 2 * (await hold("ArrowUp"));
  const angle = 3 * (await hold("ArrowLeft"));
  const [ship] = (await saved(page)).balls;
  assert.ok(speed > 0.6);
  assertNear([...ship.velocity, ship.angle], [speed, 0, angle], 1e-9);
});

test("a touch screen gets a pad while there is a ship", async (t) => {
  const page = await open(t, { ...PHONE, scene: SHIP });
  const { touch } = await device(page);
  const { x, y } = await button(page, "Thrust").boundingBox();
  await touch("Start", [x + 30, y + 30]);
  await play(page, 20);
  await touch("End");
  assertNear((await saved(page)).balls[0].velocity, [2 * (await time(page)), 0], 1e-9);
  await button(page, "Clear").tap();
  await frames(page);
  assert.ok(await button(page, "Thrust").isHidden());
});
