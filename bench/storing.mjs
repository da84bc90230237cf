// node bench/storing.mjs [balls]: how long the built page is held up while it stores a large work.

import { launchChromium, needChromium } from "../scripts/chromium.mjs";

const count = Number(process.argv[2] ?? 100_000);
const ROUNDS = 5;

/** Runs in the page. Drawing is left out, as WebGL may be done in software. */
function prepare() {
  WebGL2RenderingContext.prototype.drawArraysInstanced = () => {};
  Object.assign(window, { stored: 0, longest: 0 });
  const { put } = IDBObjectStore.prototype;
  IDBObjectStore.prototype.put = function (...args) {
    if (this.name === "cards") this.transaction.addEventListener("complete", () => window.stored++);
    return put.apply(this, args);
  };
  // Every task of storing begins with a timer, and goes on through a few promises.
  const { setTimeout } = window;
  window.setTimeout = (callback, delay) =>
    setTimeout(async () => {
      const began = performance.now();
      callback();
      for (let turn = 0; turn < 8; turn++) await undefined;
      window.longest = Math.max(window.longest, performance.now() - began);
    }, delay);
}

/** Draws a wall, and times the tasks from then until the work is stored. */
async function round(page, y) {
  const before = await page.evaluate(() => Object.assign(window, { longest: 0 }).stored);
  await page.mouse.move(500, y);
  await page.mouse.down();
  await page.mouse.move(700, y + 20);
  const began = performance.now();
  await page.mouse.up();
  await page.waitForFunction((before) => window.stored > before, before);
  return { whole: performance.now() - began, longest: await page.evaluate(() => window.longest) };
}

await needChromium();
const browser = await launchChromium();
const page = await browser.newPage({ viewport: { width: 1366, height: 768 } });
await page.addInitScript(prepare);
await page.goto(new URL("../www/index.html", import.meta.url).href);
await page.waitForFunction(() => window.carom);
const box = { min: [0, 0], max: [Math.sqrt(count), Math.sqrt(count)] };
const fills = [{ scatter: { ...box, count }, ball: { radius: 0.2, speed: [0, 3], restitution: 1, friction: 0 } }];
await page.evaluate((scene) => carom.load(scene), { version: 1, bounds: box, fills });
for (const key of ["3", "Escape"]) await page.keyboard.press(key);
for (const state of ["pause", "play"]) {
  await page.evaluate((state) => carom[state](), state);
  await page.waitForTimeout(5000);
  const rounds = [];
  for (let index = 0; index < ROUNDS; index++) rounds.push(await round(page, 200 + 40 * index));
  const figures = (key) => rounds.map((each) => each[key].toFixed(0)).join(", ");
  console.log(`${state}: the longest task took ${figures("longest")} ms, and all ${figures("whole")} ms`);
}
await browser.close();
