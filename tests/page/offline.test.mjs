// The site as an app: with no network, and as new versions come.

import assert from "node:assert/strict";
import { appendFileSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { buildServiceWorker } from "../../scripts/site.mjs";
import { host, kept } from "../site-kit.mjs";
import { assertNear, button, count, frames, open, until } from "./kit.mjs";
import { copied, press, runFor, showTab, type } from "./lab-kit.mjs";
import { built, CLIPBOARD, draw, reload, told } from "./work-kit.mjs";

const SCRIPTS = ["dist/boot.js", "dist/threaded.js"];

/** Publishes a version whose scripts each say which it is. */
async function publish(folder, version) {
  for (const script of SCRIPTS)
    appendFileSync(join(folder, script), `;(window.versions ??= {})["${script}"] = ${version};`);
  await buildServiceWorker(folder);
}

const versions = (page) => page.evaluate(() => Object.values(window.versions ?? {}));
const lookForUpdate = (page) => page.evaluate(async () => void (await (await navigator.serviceWorker.ready).update()));

async function visited(t) {
  const site = await host(t);
  await publish(site.folder, 1);
  const page = await open(t, { url: `${site.url}?threads=2`, ...CLIPBOARD });
  await kept(page);
  return { ...site, page };
}

test("after one visit, a lesson is done and an example played with no network", async (t) => {
  const { page, url, cut } = await visited(t);
  cut();
  await reload(page);
  assert.equal(await page.evaluate(() => carom.threads), 2);
  await page.getByRole("button", { name: /^Gallery/ }).click();
  await page.getByRole("button", { name: /free fall/i }).click();
  await page.getByRole("tab", { name: "Measure" }).waitFor();
  await frames(page);
  for (const height of [1, 2, 4]) {
    await type(page, "Height", height);
    await runFor(page, 1.3);
    await press(page, "Keep trial");
  }
  await showTab(page, "Trials");
  assertNear((await copied(page, "the fit"))[0].Value, 9.81 / 2, 1e-3);

  await page.goto(`${url}examples/plinko.html`);
  await until(page, () => document.querySelector("canvas"));
});

test("a new version comes whole, under an open work that it keeps", async (t) => {
  const { page, folder } = await visited(t);
  await reload(page);
  await publish(folder, 2);
  await lookForUpdate(page);
  await told(page, "A new version");
  await draw(page, "wall", [400, 300], [700, 350]);
  const work = await built(page);
  assert.deepEqual([await versions(page), work.walls.length > 0], [[1, 1], true]);
  await button(page, "Update").click();
  await until(page, () => window.carom && window.versions["dist/threaded.js"] === 2);
  assert.deepEqual([await versions(page), await built(page)], [[2, 2], work]);
});

test("it waits for other tabs, and then comes with a reload", async (t) => {
  const { page, folder, url } = await visited(t);
  const other = await page.context().newPage();
  await other.goto(`${url}examples/index.html`);
  await publish(folder, 2);
  await lookForUpdate(page);
  await button(page, "Update").click();
  await told(page, "other tabs");
  await reload(page);
  assert.deepEqual(await versions(page), [1, 1]);
  await other.close();
  await page.reload();
  await until(page, () => window.carom && window.versions["dist/threaded.js"] === 2);
});

test("a version that is only half published is not taken", async (t) => {
  const { page, folder } = await visited(t);
  const stale = readFileSync(join(folder, SCRIPTS[1]));
  await publish(folder, 2);
  writeFileSync(join(folder, SCRIPTS[1]), stale);
  await lookForUpdate(page);
  const fate = await page.evaluate(async () => {
    const registration = await navigator.serviceWorker.ready;
    while (registration.installing) await new Promise((resolve) => setTimeout(resolve, 20));
    return registration.waiting;
  });
  await reload(page);
  assert.deepEqual([fate, await versions(page)], [null, [1, 1]]);
});

test("it can be installed, and then opens a scene file", async (t) => {
  const launchWithFile = () => {
    const file = new File(['{"version": 1, "balls": [{"position": [0, 0], "radius": 1}]}'], "one.json");
    const value = { setConsumer: (take) => take({ files: [{ getFile: async () => file }] }) };
    Object.defineProperty(window, "launchQueue", { value });
  };
  const page = await open(t, { url: (await host(t)).url, before: launchWithFile });
  await until(page, () => carom.world.count === 1);
  await frames(page);
  assert.equal(await count(page), 1);
  const session = await page.context().newCDPSession(page);
  const { errors, manifest, data } = await session.send("Page.getAppManifest");
  assert.deepEqual(
    [errors, manifest.startUrl, JSON.parse(data).file_handlers.length],
    [[], page.url().split("#")[0], 1],
  );
  const { installabilityErrors } = await session.send("Page.getInstallabilityErrors");
  assert.deepEqual(
    installabilityErrors.filter(({ errorId }) => errorId !== "in-incognito"),
    [],
  );
});
