// What the sandbox writes for use elsewhere runs from an otherwise empty folder.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { button, frames, open, PAGE, PHONE, time, until, visit } from "./kit.mjs";
import { bitsAfter, CLIPBOARD, copy, downloadBy, keys, PAUSED } from "./work-kit.mjs";

/** Writes the files into a new folder, and returns the address of the first. */
function folderOf(t, ...files) {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  for (const { name, bytes } of files) writeFileSync(join(folder, name), bytes);
  return pathToFileURL(join(folder, files[0].name)).href;
}

test("a saved web page is the sandbox at this moment, and can save another", async (t) => {
  const words = "</title></script><!-- <script> <i>π";
  let page = await open(t, { url: `${PAGE}#scene=counting-pi`, ...PAUSED });
  await page.evaluate((words) => carom.world.setAbout({ name: words, note: words, lab: { grid: true } }), words);
  for (const screen of [PHONE, {}]) {
    await page.evaluate(() => carom.world.step(100));
    await button(page, "Share").click();
    const url = folderOf(t, await downloadBy(page, "Save as a web page"));
    const receiver = await open(t, { url, ...screen, ...PAUSED });
    await frames(receiver);
    assert.equal(await bitsAfter(receiver, 50), await bitsAfter(page, 50));
    assert.equal(await receiver.locator(".caption .note").innerText(), words);
    assert.ok(await receiver.getByLabel("100 to 1").isVisible());
    assert.equal(await receiver.locator("i, link[rel=stylesheet], script[src]").count(), 0);
    assert.equal(await receiver.evaluate(() => getComputedStyle(document.body).position), "fixed");
    page = receiver;
  }
});

test("following the Embed dialog gives a running page, from the moment chosen and with its trails", async (t) => {
  const sender = await open(t, { url: `${PAGE}#scene=counting-pi`, ...CLIPBOARD, ...PAUSED });
  await sender.evaluate(() => carom.world.step(120));
  await keys(sender, "t");
  await button(sender, "Share").click();
  for (const [moment, began] of [
    ["The start", 0],
    ["This moment", await time(sender)],
  ]) {
    await sender.getByLabel(moment).check();
    const html = { name: "index.html", bytes: await copy(sender, "Embed") };
    const page = await visit(t, { url: folderOf(t, html, await downloadBy(sender, "Save carom.global.js")) });
    await until(page, () => document.querySelector("carom-scene").view);
    const state = () =>
      page.evaluate(() => {
        const { world } = document.querySelector("carom-scene").view;
        return [world.time, world.about().view.trails, world.about().name, document.querySelector("main")];
      });
    assert.deepEqual(await state(), [began, true, "Counting π", null]);
    await frames(page, 10);
    assert.ok((await state())[0] > began);
  }
});
