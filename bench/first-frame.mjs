// node bench/first-frame.mjs: from navigation to the built page's first draw call, in a new window each time.

import { join } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import { pathToFileURL } from "node:url";
import { launchChromium, needChromium } from "../scripts/chromium.mjs";
import { ISOLATION, serve } from "../scripts/serve.mjs";
import { root } from "../scripts/shell.mjs";
import { table } from "./report.mjs";

const LOADS = 11;
/** In milliseconds, for the browser to finish making the window. */
const SETTLING = 1000;

/** Runs in the page. */
function logFirstDraw() {
  const { drawArraysInstanced } = WebGL2RenderingContext.prototype;
  WebGL2RenderingContext.prototype.drawArraysInstanced = function (...args) {
    console.log(performance.now());
    Object.assign(WebGL2RenderingContext.prototype, { drawArraysInstanced }).drawArraysInstanced.apply(this, args);
  };
}

const { server, url } = await serve(join(root, "www"), ISOLATION);
await needChromium();
const browser = await launchChromium();

async function load(address) {
  const page = await browser.newPage({ viewport: { width: 1366, height: 768 }, serviceWorkers: "block" });
  await page.addInitScript(logFirstDraw);
  await sleep(SETTLING);
  const [line] = await Promise.all([
    page.waitForEvent("console", (line) => Number(line.text()) > 0),
    page.goto(address),
  ]);
  await page.close();
  return Number(line.text());
}

const ways = [
  { scene: "from disk", address: pathToFileURL(join(root, "www/index.html")).href, times: [] },
  { scene: "served", address: `${url}?threads=1`, times: [] },
  { scene: "served, on threads", address: url, times: [] },
];
for (let round = 0; round < LOADS; round++) {
  for (const { address, times } of ways) times.push(await load(address));
}
const results = ways.map(({ scene, times }) => {
  times.sort((a, b) => a - b);
  return { scene, usualWait: times[(LOADS - 1) / 2], longestWait: times.at(-1) };
});
console.log(table("Until the first frame", results));
await browser.close();
server.close();
