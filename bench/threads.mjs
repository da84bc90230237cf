// node bench/threads.mjs [workload ...]: the built site in Chromium, on every core and with `?threads=1`.
// The workload `million` is how long the page takes to answer while it runs 1,000,000 balls.

import { join } from "node:path";
import { launchChromium, needChromium } from "../scripts/chromium.mjs";
import { ISOLATION, serve } from "../scripts/serve.mjs";
import { root } from "../scripts/shell.mjs";
import { mean } from "./race.mjs";
import { table } from "./report.mjs";
import { seeded, WORKLOADS } from "./workloads.mjs";

const RACES = { ...WORKLOADS, "tiny-gas": { ...WORKLOADS.gas, count: 100, steps: 6000 } };
const USUAL = ["big-gas", "galaxy", "pile", "crates", "tiny-gas", "million"];
const [ROUNDS, TURNS, PRESSES] = [6, 10, 12];

const { server, url } = await serve(join(root, "www"), ISOLATION);
await needChromium();
const browser = await launchChromium();

async function openPage(address) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  // Drawing is left out, as WebGL may be done in software.
  await page.addInitScript(() => Object.assign(WebGL2RenderingContext.prototype, { drawArraysInstanced() {} }));
  await page.goto(url + address);
  await page.waitForFunction(() => window.carom, null, { timeout: 0 });
  return page;
}

/** Runs in the page. */
function timeSteps(steps) {
  const began = performance.now();
  world.step(steps);
  return (performance.now() - began) / steps;
}

/** The pages take turns at the same stretches of steps, and each stretch counts by its quickest round. */
async function race(pages, { make, count, warmup, steps }) {
  const scene = JSON.stringify(make(count, seeded(1)).scene);
  const least = pages.map(() => Array(TURNS).fill(Infinity));
  for (let round = 0; round < ROUNDS; round++) {
    for (const page of pages) {
      await page.evaluate(
        (scene) => Object.assign(window, { world: new carom.world.constructor(scene) }) && null,
        scene,
      );
      await page.evaluate(timeSteps, warmup);
    }
    for (let turn = 0; turn < TURNS; turn++) {
      for (const [index, page] of pages.entries()) {
        least[index][turn] = Math.min(least[index][turn], await page.evaluate(timeSteps, steps / TURNS));
      }
    }
    for (const page of pages) await page.evaluate(() => world.free());
  }
  return least.map(mean);
}

/** Runs in the page: for each key that is pressed, the time until the page has acted on it. */
function timePresses() {
  window.waits = [];
  addEventListener("keyup", ({ timeStamp }) => waits.push(performance.now() - timeStamp));
}

async function answering(scene, query) {
  const page = await openPage(`${query}#scene=${scene}`);
  await page.getByRole("radio", { name: /^1,000,000/ }).dispatchEvent("click");
  await page.waitForFunction(() => carom.world.count === 1_000_000, null, { timeout: 0 });
  await page.evaluate(timePresses);
  const keyboard = await page.context().newCDPSession(page);
  for (let press = 0; press < PRESSES; press++) {
    await page.evaluate(() => carom.play());
    await new Promise((resolve) => setTimeout(resolve, 700 + 37 * press));
    const space = { key: " ", code: "Space", timestamp: Date.now() / 1000 };
    await Promise.all(["keyDown", "keyUp"].map((type) => keyboard.send("Input.dispatchKeyEvent", { type, ...space })));
  }
  const [waits, threads] = await page.evaluate(() => [waits.toSorted((a, b) => a - b), carom.threads]);
  await page.close();
  return { scene, threads, usualWait: waits[PRESSES / 2], longestWait: waits.at(-1) };
}

const names = process.argv.length > 2 ? process.argv.slice(2) : USUAL;
const [pages, results] = [[await openPage("?threads=1"), await openPage("")], []];
for (const page of pages) await page.evaluate(() => carom.pause());
const threads = await pages[1].evaluate(() => carom.threads);
for (const name of names.filter((name) => name !== "million")) {
  const [alone, ms] = await race(pages, RACES[name]);
  results.push({ scene: name, ms, alone, gain: alone / ms });
}
if (results.length > 0) console.log(table(`A step on ${threads} threads`, results));
if (names.includes("million")) {
  const waits = [];
  for (const scene of ["gas", "two-galaxies"])
    waits.push(await answering(scene, ""), await answering(scene, "?threads=1"));
  console.log(table("From a press of Pause until the page has paused, with 1,000,000 balls", waits));
}
await browser.close();
server.close();
