// Opens the built page from disk. Frames come only when a test asks for them, so no result depends on the machine's speed.

import assert from "node:assert/strict";
import { createRequire } from "node:module";
import { after } from "node:test";
import { inflateSync } from "node:zlib";
import { launchChromium } from "../../scripts/chromium.mjs";

export const PAGE = new URL("../../www/index.html", import.meta.url).href;
export const LAPTOP = { viewport: { width: 1366, height: 768 } };
export const PHONE = { viewport: { width: 390, height: 844 }, hasTouch: true, isMobile: true, deviceScaleFactor: 2 };
/** The dark theme's stage. */
export const STAGE = [0x10, 0x16, 0x1d];
export const RED = [255, 0, 0];

let launching;
after(async () => (await launching)?.close());

/** Runs in the page: takes over its frames and its stopwatch, and counts what WebGL is asked to draw. */
function rig() {
  const requests = new Map();
  const rig = { now: 0, stopwatch: 0, tick: 0, paints: 0, draws: [], requests };
  let lastId = 0;
  window.rig = rig;
  window.requestAnimationFrame = (callback) => requests.set(++lastId, callback) && lastId;
  window.cancelAnimationFrame = (id) => requests.delete(id);
  performance.now = () => (rig.stopwatch += rig.tick);
  rig.run = (count, hertz) => {
    for (let frame = 0; frame < count; frame++) {
      rig.now += 1000 / hertz;
      const due = [...requests.values()];
      requests.clear();
      for (const callback of due) callback(rig.now);
    }
  };
  const gl = WebGL2RenderingContext.prototype;
  const { clear, drawArraysInstanced } = gl;
  gl.clear = function (mask) {
    rig.paints++;
    rig.draws = [];
    clear.call(this, mask);
  };
  gl.drawArraysInstanced = function (...args) {
    rig.draws.push(args[3]);
    drawArraysInstanced.apply(this, args);
  };
}

/** A new page. `before` runs in it ahead of its own script; `realTime` leaves its frames to the browser. */
export async function visit(t, { url = PAGE, before, realTime, ...options } = {}) {
  launching ??= launchChromium();
  const context = await (await launching).newContext({ ...LAPTOP, colorScheme: "dark", ...options });
  t.after(() => context.close());
  context.setDefaultTimeout(60_000);
  const page = await context.newPage();
  if (!realTime) await page.addInitScript(rig);
  if (before) await page.addInitScript(before);
  await page.goto(url);
  return page;
}

/** The running sandbox; with a `scene`, paused on that. An uncaught error in the page fails the test. */
export async function open(t, { scene, ...options } = {}) {
  const page = await visit(t, options);
  const errors = [];
  page.on("pageerror", (error) => errors.push(error.message));
  t.after(() => assert.deepEqual(errors, []));
  await until(page, () => window.carom);
  if (scene) {
    await page.evaluate(() => carom.pause());
    await page.evaluate((scene) => carom.load({ version: 1, ...scene }), scene);
    await frames(page);
  }
  return page;
}

/** Scene keys for a view of 100 pixels to a metre on the laptop, with the origin at the stage's bottom left. */
export const METRES = { view: { min: [0, 0], max: [13.66, 7.15] } };
export const pixelOf = ([x, y]) => [100 * x, 715 - 100 * y];

export const until = (page, condition, argument) => page.waitForFunction(condition, argument, { polling: 20 });
export const frames = (page, count = 1, hertz = 60) => page.evaluate(([n, hz]) => rig.run(n, hz), [count, hertz]);
export const saved = (page) => page.evaluate(() => JSON.parse(carom.world.save()));
export const count = (page) => page.evaluate(() => carom.world.count);
export const time = (page) => page.evaluate(() => carom.world.time);
export const button = (page, name) => page.getByRole("button", { name, exact: true });

/** Plays for `count` frames after the one that starts the clock. */
export async function play(page, count, hertz = 60) {
  await page.evaluate(() => carom.play());
  await frames(page, count + 1, hertz);
}

/** What the screen shows at a CSS pixel. No PNG filter changes an image's first pixel. */
export async function colorAt(page, [x, y]) {
  const png = await page.screenshot({ clip: { x, y, width: 1, height: 1 } });
  const chunks = [];
  for (let at = png.indexOf("IDAT"); at >= 0; at = png.indexOf("IDAT", at + 4)) {
    chunks.push(png.subarray(at + 4, at + 4 + png.readUInt32BE(at - 4)));
  }
  return [...inflateSync(Buffer.concat(chunks)).subarray(1, 4)];
}

export const differs = (a, b) => a.some((channel, index) => Math.abs(channel - b[index]) > 40);

export async function assertColor(page, pixel, expected) {
  const color = await colorAt(page, pixel);
  assert.ok(!differs(color, expected), `the colour at ${pixel} is ${color}, not ${expected}`);
}

export function assertNear(actual, expected, tolerance) {
  const [got, wanted] = [[actual].flat(), [expected].flat()];
  const near = got.length === wanted.length && got.every((value, i) => Math.abs(value - wanted[i]) <= tolerance);
  assert.ok(near, `${got} is not within ${tolerance} of ${wanted}`);
}

/** axe finds nothing in either theme, and no control on show is too small to hit on this `screen`. */
export async function assertAccessible(page, screen) {
  const hasAxe = await page.evaluate(() => "axe" in window);
  if (!hasAxe) await page.addScriptTag({ path: createRequire(import.meta.url).resolve("axe-core") });
  for (const colorScheme of ["dark", "light"]) {
    await page.emulateMedia({ colorScheme });
    const { violations } = await page.evaluate(() => axe.run());
    const faults = violations.map(({ id, nodes }) => `${id}: ${nodes[0].html}`);
    assert.deepEqual(faults, []);
  }
  const tooSmall = (controls, least) =>
    controls.filter((each) => Math.min(each.offsetWidth, each.offsetHeight) < least).map((each) => each.outerHTML);
  const controls = page.locator(":is(button, input, select, summary, textarea):visible");
  assert.deepEqual(await controls.evaluateAll(tooSmall, screen === PHONE ? 44 : 40), []);
}

/** Sends raw input, whose times and fingers the test controls. */
export async function device(page) {
  const session = await page.context().newCDPSession(page);
  const start = Date.now() / 1000;
  return {
    mouse: (type, [x, y], seconds, pointerType = "mouse") =>
      session.send("Input.dispatchMouseEvent", {
        ...{ type: `mouse${type}`, x, y, pointerType, timestamp: start + seconds },
        ...{ button: "left", buttons: type === "Released" ? 0 : 1, clickCount: 1 },
      }),
    touch: (type, ...points) =>
      session.send("Input.dispatchTouchEvent", {
        type: `touch${type}`,
        touchPoints: points.map(([x, y], id) => ({ x, y, id })),
      }),
  };
}

export function withoutWebGl() {
  const { getContext } = HTMLCanvasElement.prototype;
  HTMLCanvasElement.prototype.getContext = function (kind, ...rest) {
    return kind.startsWith("webgl") ? null : getContext.call(this, kind, ...rest);
  };
}

/** Each painter's name, and what `open` must run `before` the page to get it. */
export const PAINTERS = [
  ["WebGL", undefined],
  ["Canvas 2D", withoutWebGl],
];
