// node bench/package.mjs [workload ...]: the built npm package. How long its loading holds a page up, and how long its
// step takes beside that of the sandbox's build.

import { join } from "node:path";
import { ready, World } from "../dist/carom.js";
import { launchChromium, needChromium } from "../scripts/chromium.mjs";
import { root } from "../scripts/shell.mjs";
import { load as loadSandbox } from "./engines/carom.mjs";
import { mean } from "./race.mjs";
import { table } from "./report.mjs";
import { seeded, WORKLOADS } from "./workloads.mjs";

const USUAL = ["gas", "pile", "dumbbells", "crates", "curtain", "galaxy"];
const ROUNDS = 7;
const SITE = "http://localhost/";

/** Runs in the page, and leaves each phase in the trace. */
async function loadAndMount(scene) {
  const nextFrame = () => new Promise(requestAnimationFrame);
  const phases = {
    "the script": () =>
      new Promise((onload) =>
        document.head.append(Object.assign(document.createElement("script"), { src: "carom.js", onload })),
      ),
    "ready()": () => Carom.ready(),
    "the first mount": () => Carom.mount(document.body, scene),
    "three frames": () => nextFrame().then(nextFrame).then(nextFrame),
  };
  for (const [name, phase] of Object.entries(phases)) {
    await new Promise((resolve) => setTimeout(resolve));
    const start = performance.now();
    await phase();
    performance.measure(name, { start });
  }
}

/** For each phase of one visit by a new browser: how long it took, and its longest task on the page's thread. */
async function visit() {
  const browser = await launchChromium();
  const page = await browser.newPage();
  await page.route(SITE, (route) => route.fulfill({ contentType: "text/html", body: '<body style="height: 400px">' }));
  await page.route(`${SITE}carom.js`, (route) => route.fulfill({ path: join(root, "dist/carom.global.js") }));
  await page.goto(SITE);
  await browser.startTracing(page, { categories: ["blink.user_timing", "disabled-by-default-devtools.timeline"] });
  await page.evaluate(loadAndMount, WORKLOADS.pile.make(100, seeded(1)).scene);
  const { traceEvents } = JSON.parse(await browser.stopTracing());
  await browser.close();
  const marks = traceEvents.filter(({ cat }) => cat === "blink.user_timing");
  const tasks = traceEvents.filter(({ name, tid, dur }) => name === "RunTask" && tid === marks[0].tid && dur);
  return marks
    .filter(({ ph }) => ph === "b")
    .map(({ name, ts: start }) => {
      const end = marks.find((mark) => mark.name === name && mark.ph === "e").ts;
      const during = tasks.filter(({ ts, dur }) => ts < end && ts + dur > start);
      const longest = (key) => Math.max(...during.map((task) => task[key] ?? 0)) / 1000;
      return { phase: name, whole: (end - start) / 1000, longestTask: longest("dur"), longestWork: longest("tdur") };
    });
}

const median = (values) => values.toSorted((a, b) => a - b)[values.length >> 1];

async function loading() {
  const visits = [];
  while (visits.length < ROUNDS) visits.push(await visit());
  return visits[0].map(({ phase, ...figures }, index) => ({
    phase,
    ...Object.fromEntries(Object.keys(figures).map((key) => [key, median(visits.map((phases) => phases[index][key]))])),
  }));
}

/**
 * The milliseconds that a step takes in each build. Every round repeats the same steps, the builds taking turns at
 * each, and a step counts by its quickest round: the builds differ by less than a busy machine does from itself.
 */
function stepTimes(starts, { make, count, warmup, steps }) {
  const { scene } = make(count, seeded(1));
  const least = starts.map(() => Array(steps).fill(Infinity));
  for (let round = 0; round < ROUNDS; round++) {
    const worlds = starts.map((start) => start(scene));
    for (let step = -warmup; step < steps; step++) {
      worlds.forEach((world, build) => {
        const began = performance.now();
        world.step();
        if (step >= 0) least[build][step] = Math.min(least[build][step], performance.now() - began);
      });
    }
    for (const world of worlds) world.free();
  }
  return least.map(mean);
}

const names = process.argv.length > 2 ? process.argv.slice(2) : ["loading", ...USUAL];
if (names.includes("loading")) {
  await needChromium();
  console.log(table(`Loading in Chromium, the median of ${ROUNDS} visits`, await loading()));
}
const [sandbox] = await Promise.all([loadSandbox(), ready()]);
const results = names
  .filter((name) => name !== "loading")
  .map((name) => {
    const [sandboxMs, ms] = stepTimes([sandbox.start, (scene) => new World(scene)], WORKLOADS[name]);
    return { scene: name, ms, overSandbox: ms / sandboxMs };
  });
if (results.length > 0) console.log(table("A step of the package", results));
