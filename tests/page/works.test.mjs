// Your work, in the gallery.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, button, count, frames, LAPTOP, open, PHONE, saved, until } from "./kit.mjs";
import {
  cards,
  choose,
  downloadBy,
  openGallery,
  openWork,
  PAUSED,
  reload,
  told,
  whenStored,
  workButton,
} from "./work-kit.mjs";

/** A page with a work of each name, of which the last is running. The nth has n balls. */
async function withWorks(t, names, options) {
  const page = await open(t, { ...PAUSED, ...options });
  for (const [index, name] of names.entries()) {
    await page.evaluate(
      ([name, balls]) => {
        carom.load({ version: 1, name, view: { min: [0, 0], max: [8, 6] } });
        for (let x = 1; x <= balls; x++) carom.world.addBall({ position: [x, 3], radius: 0.4 });
      },
      [name, index + 1],
    );
  }
  await frames(page);
  await whenStored(page, names.length);
  return page;
}

const names = async (page) => (await cards(page)).map(({ name }) => name).sort();

test("a gallery that is still reading the store offers nothing to do with works", async (t) => {
  const page = await open(t, PAUSED);
  const offered = await page.getByRole("button", { name: /^Gallery/ }).evaluate((opener) => {
    opener.click();
    const buttons = [...document.querySelectorAll("dialog[open] button")];
    return buttons.filter((each) => each.checkVisibility()).map((each) => each.textContent);
  });
  assert.ok(offered.includes("Ball pit"));
  assert.doesNotMatch(offered.join(), /Show all|Save all/);
});

test("no work is evicted, and each has a picture", async (t) => {
  const all = Array.from({ length: 25 }, (_, index) => `Work ${index}`);
  const page = await withWorks(t, all);
  await reload(page);
  await openGallery(page);
  await button(page, "Show all").click();
  await workButton(page, "Work 0").scrollIntoViewIfNeeded();
  const picture = workButton(page, "Work 0").locator("canvas.drawn");
  assert.ok(
    await picture.evaluate((canvas) => canvas.getContext("2d").getImageData(0, 0, 320, 180).data.some(Boolean)),
  );
  assert.deepEqual(await names(page), all.sort());
});

test("a work is renamed, whether it runs or not, and its name stays text", async (t) => {
  const page = await withWorks(t, ["Old", "Running"]);
  await openGallery(page);
  for (const [name, typed, key] of [
    ["Old", "no", "Escape"],
    ["Old", "<b>Ramp</b>", "Enter"],
    ["Running", "Swing", "Enter"],
  ]) {
    await button(page, `Rename ${name}`).click();
    await page.keyboard.type(typed);
    await page.keyboard.press(key);
    await workButton(page, key === "Enter" ? typed : name).waitFor();
  }
  await reload(page);
  assert.equal((await saved(page)).name, "Swing");
  await openWork(page, "<b>Ramp</b>");
  assert.deepEqual([(await saved(page)).name, await names(page)], ["<b>Ramp</b>", ["<b>Ramp</b>", "Swing"]]);
});

test("a duplicate goes its own way", async (t) => {
  const page = await withWorks(t, ["Ramp"]);
  await openGallery(page);
  await button(page, "Duplicate Ramp").dblclick();
  await openWork(page, "Ramp (copy)");
  await page.evaluate(() => carom.world.removeBall(0));
  await openWork(page, "Ramp");
  assert.deepEqual([await count(page), await names(page)], [1, ["Ramp", "Ramp (copy)"]]);
});

test("a double click deletes one work, which can be restored at once or after a reload", async (t) => {
  const page = await withWorks(t, ["A", "B", "C"]);
  await openGallery(page);
  await button(page, "Delete B").dblclick({ delay: 60 });
  await whenStored(page, 2);
  await button(page, "Restore B").click();
  await whenStored(page, 3);
  for (const name of ["A", "B"]) await button(page, `Delete ${name}`).click();
  await whenStored(page, 1);
  await reload(page);
  await openGallery(page);
  await page.getByText(/^Deleted in the last/).click();
  await button(page, "Restore A").click();
  await whenStored(page, 2);
  await button(page, "Delete for good").click();
  await page.getByText(/^Deleted in the last/).waitFor({ state: "hidden" });
  assert.deepEqual(await names(page), ["A", "C"]);
});

test("deleting the running work holds through play, Back and a reload", async (t) => {
  const page = await withWorks(t, ["Doomed"]);
  await openGallery(page);
  await button(page, "Delete Doomed").click();
  await button(page, "Restore Doomed").waitFor();
  await page.keyboard.press("Escape");
  await page.evaluate(() => carom.world.step(5));
  await page.goBack();
  await reload(page);
  assert.deepEqual([await names(page), (await saved(page)).name], [[], "Ball pit"]);
});

test("all works go into one file, which another browser opens, and opens again without doubling them", async (t) => {
  const sender = await withWorks(t, ["Ünï", "B"]);
  await openGallery(sender);
  const { name, bytes } = await downloadBy(sender, "Save all as a file");
  const receiver = await withWorks(t, ["Own"]);
  await choose(receiver, name, `\ufeff${JSON.stringify(JSON.parse(bytes), null, 2).replaceAll("\n", "\r\n")}`);
  await told(receiver, "Added 2 works");
  await choose(receiver, name, bytes);
  await told(receiver, "is here already");
  for (const [content, cause] of [
    [bytes.subarray(0, 300), "cut short"],
    ['{"caromWorks": 3}', "newer version"],
    ['{"caromWorks": 2, "works": [null]}', String.raw`works\[0\]`],
  ]) {
    await choose(receiver, name, content);
    await told(receiver, new RegExp(cause));
  }
  await openWork(receiver, "B");
  await until(receiver, () => carom.world.count === 2);
  assert.deepEqual([await saved(receiver), await names(receiver)], [await saved(sender), ["B", "Own", "Ünï"]]);
});

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, axe finds nothing in Your work, and no target is too small`, async (t) => {
    const page = await withWorks(t, ["A", "B", "C"], screen);
    await openGallery(page);
    await button(page, "Delete A").click();
    await button(page, "Restore A").waitFor();
    await button(page, "Rename B").click();
    await assertAccessible(page, screen);
  });
}
