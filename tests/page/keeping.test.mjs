// No work is lost: to a reload, another scene, stray visits, another tab, or storage that fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, count, frames, open, PAGE, play, saved, time, until } from "./kit.mjs";
import {
  built,
  cards,
  downloadBy,
  draw,
  keys,
  openGallery,
  openScene,
  openWork,
  PAUSED,
  reload,
  told,
  whenStored,
} from "./work-kit.mjs";

const CRADLE = { url: `${PAGE}#scene=newtons-cradle`, ...PAUSED };

async function addBall(page, x = 0) {
  await page.evaluate((x) => carom.world.addBall({ position: [x, 3], radius: 0.2 }), x);
  await frames(page);
}

test("work survives a reload at once, and Reset still returns to its start", async (t) => {
  const page = await open(t, CRADLE);
  await page.evaluate(() => carom.world.step(30));
  await page.evaluate(() => carom.world.addBall({ position: [0, 3], radius: 0.2 }));
  const before = await saved(page);
  await reload(page);
  assert.deepEqual(await saved(page), before);
  assert.equal(page.url(), PAGE);
  await page.keyboard.press("R");
  assert.deepEqual([await time(page), await count(page)], [0, 11]);
});

test("an edit is stored without the page being left, and persistence is asked for", async (t) => {
  const before = () => {
    navigator.storage.persist = async () => (window.asked = true);
  };
  const page = await open(t, { ...CRADLE, before });
  await addBall(page);
  await until(page, () => window.asked);
  const other = await page.context().newPage();
  await other.goto(PAGE);
  await told(other, "where you left off");
  assert.equal(await count(other), 11);
});

test("a reload gives back the picture, playing or paused", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=double-pendulum` });
  await draw(page, "wall", [300, 600], [600, 650]);
  await keys(page, "+", "Shift+ArrowLeft", "]", "l");
  await page.getByRole("tab", { name: "Overlays" }).click();
  await page.getByRole("switch", { name: "Strobe marks" }).click();
  await page.getByRole("tab", { name: "Measure" }).click();
  await frames(page, 60);
  await button(page, "Pause").click();
  await frames(page, 2);
  const look = async () => {
    await page
      .getByRole("slider", { name: /against time/ })
      .first()
      .waitFor();
    await until(page, () => stage.width < 1366);
    await frames(page, 2);
    const picture = await page.locator("#stage").screenshot({ style: ".stage > :not(canvas) { display: none }" });
    const speed = await page.getByRole("combobox", { name: "Speed" }).inputValue();
    return [picture.toString("base64"), speed, await saved(page), await page.evaluate(() => carom.csv())];
  };
  const before = await look();
  await reload(page);
  const after = await look();
  assert.deepEqual(after.slice(1), before.slice(1));
  assert.ok(after[0] === before[0], "the picture differs");
  await play(page, 2);
  await reload(page);
  await frames(page);
  assert.ok(await button(page, "Pause").isVisible());
});

test("a scene that is watched, resized and played with is no work, though a reload gives it back", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=fading-colours` });
  await frames(page, 30);
  await page.setViewportSize({ width: 900, height: 700 });
  await until(page, () => stage.width === 900);
  await reload(page);
  assert.equal(await time(page), 0);
  await draw(page, "ball", [300, 300]);
  await keys(page, "t", "c");
  const before = await saved(page);
  await reload(page);
  assert.deepEqual([await saved(page), await cards(page)], [before, []]);
  assert.equal(page.url(), `${PAGE}#scene=fading-colours`);
});

test("twenty visits of one click each leave the build alone, and are not works", async (t) => {
  const page = await open(t, { viewport: { width: 700, height: 500 } });
  await keys(page, "Shift+X");
  await draw(page, "wall", [200, 200], [500, 300]);
  const parts = await built(page);
  for (let visit = 0; visit < 21; visit++) {
    await page.goto("about:blank");
    await page.goto(`${PAGE}#scene=ship`);
    await until(page, () => window.carom);
    await page.mouse.click(400, 300);
    await frames(page);
  }
  await page.goto("about:blank");
  await page.goto(PAGE);
  await told(page, "where you left off");
  assert.deepEqual([await built(page), (await cards(page)).length], [parts, 1]);
});

test("opening another scene leaves three ways back", async (t) => {
  const page = await open(t, CRADLE);
  await addBall(page);
  const before = await saved(page);
  for (const goBack of [
    () => button(page, "Go back").click(),
    () => page.goBack(),
    () => openWork(page, "Newton's cradle"),
  ]) {
    await openScene(page, "Figure eight");
    assert.equal(await count(page), 3);
    await goBack();
    await until(page, () => carom.world.count !== 3);
    assert.deepEqual(await saved(page), before);
  }
  assert.equal((await cards(page)).length, 1);
});

test("a large scene that is edited comes back by Back, and after a reload", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=gas`, ...PAUSED, viewport: { width: 700, height: 500 } });
  const balls = await count(page);
  assert.ok(balls > 10_000);
  await page.evaluate(() => carom.world.addWall({ from: [1, 1], to: [2, 2] }));
  await page.goto(CRADLE.url);
  await until(page, () => carom.world.count === 10);
  await page.goBack();
  await until(page, () => carom.world.count > 10);
  await reload(page);
  assert.deepEqual([await count(page), await page.evaluate(() => carom.world.walls().at(-1).to)], [balls, [2, 2]]);
});

test("two tabs that change the same work each keep their own, and one that only watches makes no copy", async (t) => {
  const first = await open(t, CRADLE);
  await addBall(first);
  await whenStored(first, 1);
  const [second, third] = [await first.context().newPage(), await first.context().newPage()];
  for (const page of [second, third]) {
    await page.goto(PAGE);
    await told(page, "where you left off");
  }
  await addBall(first, 1);
  await reload(first);
  await second.evaluate(() => carom.world.removeBall(0));
  await third.evaluate(() => carom.world.step(5));
  for (const page of [second, third, first]) await reload(page);
  const counts = [await count(first), await count(second), await count(third)];
  assert.deepEqual([counts, (await cards(first)).length], [[12, 10, 11], 2]);
});

const FAULTS = {
  async full(t) {
    const page = await open(t, CRADLE);
    // As a full disk does, this lets the request through and fails the transaction.
    await page.evaluate(() => {
      const { put } = IDBObjectStore.prototype;
      IDBObjectStore.prototype.put = function (...args) {
        const [request, { transaction }] = [put.apply(this, args), this];
        if (this.name !== "cards" || window.hasRoom) return request;
        Object.defineProperty(transaction, "error", { value: new DOMException("", "QuotaExceededError") });
        request.addEventListener("success", () => transaction.abort());
        return request;
      };
    });
    return page;
  },
  blocked(t) {
    const before = () => {
      const get = () => {
        throw new DOMException("denied", "SecurityError");
      };
      for (const name of ["indexedDB", "localStorage"]) Object.defineProperty(window, name, { get });
    };
    return open(t, { ...CRADLE, before });
  },
};

for (const [fault, openWith] of Object.entries(FAULTS)) {
  test(`with storage ${fault}, the user is told, gets a file, can go back, and is asked before leaving`, async (t) => {
    const page = await openWith(t);
    await addBall(page);
    await told(page, `storage is ${fault}`);
    assert.equal(JSON.parse((await downloadBy(page, "Save file")).bytes).balls.length, 11);
    await openGallery(page);
    await page.getByText(`Not all of it is stored: this browser's storage is ${fault}`).waitFor();
    await button(page, "Figure eight").click();
    await told(page, "is not stored");
    await button(page, "Go back").click();
    await until(page, () => carom.world.count === 11);
    const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(question.type(), "beforeunload");
    await question.accept();
  });
}

test("work that found storage full is stored once there is room", async (t) => {
  const page = await FAULTS.full(t);
  await addBall(page);
  await told(page, "storage is full");
  await openScene(page, "Figure eight");
  await page.evaluate(() => (window.hasRoom = true));
  await openGallery(page);
  await page.getByText("Kept in this browser.").waitFor();
  assert.equal((await cards(page)).length, 1);
});
