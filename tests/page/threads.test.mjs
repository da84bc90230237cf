// Where the page has threads, and that they change nothing else.

import assert from "node:assert/strict";
import { readFileSync, rmSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { ISOLATION } from "../../scripts/serve.mjs";
import { GOLDEN, hashOf, LARGE_SCENES, SCENES, STEPS } from "../golden-kit.mjs";
import { host, kept } from "../site-kit.mjs";
import { button, count, frames, open, saved } from "./kit.mjs";
import { reload } from "./work-kit.mjs";

const threads = (page) => page.evaluate(() => carom.threads);
const hash = (page, ...args) => page.evaluate(`(${hashOf})(carom.world.constructor, ...${JSON.stringify(args)})`);
const fourCores = () => Object.defineProperty(navigator, "hardwareConcurrency", { value: 4 });

test("1, 2, 3 and 8 threads give the golden hash, and the same bits for scenes that are shared out", async (t) => {
  const [{ url }, hashes] = [await host(t, ISOLATION), new Set()];
  for (const asked of [1, 2, 3, 8]) {
    const page = await open(t, { url: `${url}?threads=${asked}`, serviceWorkers: "block" });
    assert.equal(await threads(page), asked);
    assert.equal(await hash(page, SCENES, STEPS), GOLDEN);
    hashes.add(await hash(page, LARGE_SCENES, 8));
    await page.close();
  }
  assert.equal(hashes.size, 1);
});

test("a host that sends no headers gives threads from the second load, and a disk gives one", async (t) => {
  const page = await open(t, { url: (await host(t)).url, before: fourCores, scene: {} });
  assert.equal(await threads(page), 1);
  await page.mouse.click(600, 300);
  await kept(page);
  await reload(page);
  assert.deepEqual([await threads(page), await count(page)], [4, 1]);
  assert.equal(await threads(await open(t, { before: fourCores })), 1);
});

test("workers that cannot start, or an engine that cannot load, leave a working page", async (t) => {
  const { url, folder } = await host(t, ISOLATION);
  const breakEveryOther = () => {
    const { Worker } = window;
    let made = 0;
    window.Worker = class extends Worker {
      constructor(script) {
        super(made++ % 2 ? script : URL.createObjectURL(new Blob(["throw new Error('broken')"])));
      }
    };
  };
  const refuseAll = () => Object.assign(window, { Worker: Symbol });
  for (const [before, expected] of [
    [breakEveryOther, 3],
    [refuseAll, 1],
    [undefined, 1],
  ]) {
    if (!before) rmSync(join(folder, "dist/threaded.js"));
    const page = await open(t, { url: `${url}?threads=5`, before, scene: {}, serviceWorkers: "block" });
    await page.mouse.click(600, 300);
    await frames(page, 3);
    assert.deepEqual([await threads(page), await count(page)], [expected, 1]);
    assert.match(await hash(page, LARGE_SCENES, 1), /^\w{16}$/);
    await page.close();
  }
});

test("a web page that is saved on threads runs from disk", async (t) => {
  const { url, folder } = await host(t, ISOLATION);
  const page = await open(t, { url: `${url}?threads=2`, scene: { balls: [{ position: [1, 2], radius: 0.5 }] } });
  await button(page, "Share").click();
  const [download] = await Promise.all([
    page.waitForEvent("download"),
    page.getByRole("button", { name: /web page/i }).click(),
  ]);
  const file = join(folder, "saved.html");
  await download.saveAs(file);
  assert.ok(!readFileSync(file, "utf8").includes("startPool"));
  const copy = await open(t, { url: pathToFileURL(file).href });
  assert.deepEqual((await saved(copy)).balls, (await saved(page)).balls);
});
