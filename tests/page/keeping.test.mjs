// No work is lost: to a reload, another scene, another tab, or storage that fails.

import assert from "node:assert/strict";
import { test } from "node:test";
import { button, count, frames, open, PAGE, saved, until } from "./kit.mjs";

const CRADLE = { url: `${PAGE}#scene=newtons-cradle`, reducedMotion: "reduce" };
const told = (page, words) => page.getByRole("status").getByText(words).waitFor();
const works = (page) => page.evaluate(() => Object.values(localStorage).map((text) => JSON.parse(text)));

async function addBall(page, x = 0) {
  await page.evaluate((x) => carom.world.addBall({ position: [x, 3], radius: 0.2 }), x);
  await frames(page);
}

async function reload(page) {
  await page.reload();
  await until(page, () => window.carom);
}

test("work survives a reload at once, and Reset still returns to its start", async (t) => {
  const page = await open(t, CRADLE);
  await page.evaluate(() => carom.world.step(30));
  await addBall(page);
  const before = await saved(page);
  await reload(page);
  assert.deepEqual(await saved(page), before);
  assert.equal(page.url(), PAGE);
  await page.keyboard.press("R");
  assert.equal(await page.evaluate(() => carom.world.time), 0);
});

test("watching a scene and resizing its window are not work", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=fading-colours` });
  await frames(page, 30);
  await page.setViewportSize({ width: 900, height: 700 });
  await until(page, () => stage.width === 900);
  await frames(page, 5);
  await reload(page);
  assert.deepEqual(await works(page), []);
});

test("opening another scene leaves three ways back", async (t) => {
  const page = await open(t, CRADLE);
  await addBall(page);
  const before = await saved(page);
  const fromGallery = async () => {
    await page.keyboard.press("Shift+G");
    await page
      .getByRole("list")
      .getByRole("button", { name: /^Newton's cradle/ })
      .click();
  };
  for (const goBack of [() => button(page, "Go back").click(), () => page.goBack(), fromGallery]) {
    await page.keyboard.press("Shift+G");
    await button(page, "Figure eight").click();
    assert.equal(await count(page), 3);
    await goBack();
    await until(page, () => carom.world.count !== 3);
    assert.deepEqual(await saved(page), before);
  }
});

test("two tabs that change the same work each keep their own", async (t) => {
  const first = await open(t, CRADLE);
  await addBall(first);
  await reload(first);
  const second = await first.context().newPage();
  await second.goto(PAGE);
  await told(second, "where you left off");
  await addBall(first, 1);
  await until(first, () => JSON.parse(JSON.parse(Object.values(localStorage)[0]).scene).balls.length === 12);
  await second.evaluate(() => carom.world.removeBall(0));
  await reload(second);
  await reload(first);
  assert.deepEqual([await count(first), await count(second), (await works(first)).length], [12, 10, 2]);
});

const FAULTS = {
  full: () => localStorage.setItem("other", "x".repeat(5 * 2 ** 20 - 100)),
  blocked: () =>
    Object.defineProperty(window, "localStorage", {
      get() {
        throw new DOMException("denied", "SecurityError");
      },
    }),
};

for (const [fault, before] of Object.entries(FAULTS)) {
  test(`with storage ${fault}, the user is told, can go back, and is asked before leaving`, async (t) => {
    const page = await open(t, { ...CRADLE, before });
    await addBall(page);
    await told(page, `storage is ${fault}`);
    assert.ok(await button(page, "Save file").isVisible());
    await page.keyboard.press("Shift+G");
    await button(page, "Figure eight").click();
    await button(page, "Go back").click();
    assert.equal(await count(page), 11);
    const [question] = await Promise.all([page.waitForEvent("dialog"), page.close({ runBeforeUnload: true })]);
    assert.equal(question.type(), "beforeunload");
    await question.accept();
  });
}

test("a scene too big to store says so when it is changed, and can still be gone back to", async (t) => {
  const fills = [{ grid: { from: [0, 0], columns: 101, rows: 100, spacing: 1 }, ball: { radius: 0.1 } }];
  const page = await open(t, { scene: { fills }, reducedMotion: "reduce" });
  await addBall(page, -5);
  await told(page, "more than 10,000 balls");
  await page.goto(CRADLE.url);
  await button(page, "Go back").click();
  assert.equal(await count(page), 10_101);
});

test("a damaged autosave is refused with its cause, and left in storage", async (t) => {
  const before = () => {
    localStorage["carom:work:a"] = "{";
    localStorage["carom:work:b"] = JSON.stringify({ format: 1, id: "b", name: "B", saved: 1, scene: "{" });
  };
  const page = await open(t, { before });
  await told(page, /Your work cannot be opened.*ends too soon/);
  assert.equal(await page.evaluate(() => localStorage.length), 2);
  assert.ok((await count(page)) > 0);
});

test("the shelf keeps the latest twenty, and a deletion can be taken back", async (t) => {
  const page = await open(t, CRADLE);
  for (let work = 0; work < 22; work++) {
    await page.evaluate((name) => {
      carom.load({ version: 1, name });
      dispatchEvent(new Event("pagehide"));
    }, `Work ${work}`);
  }
  const names = async () => (await works(page)).map(({ name }) => name);
  assert.equal((await names()).length, 20);
  assert.ok(!(await names()).includes("Work 0"));
  await page.keyboard.press("Shift+G");
  await button(page, "Delete Work 20").click();
  assert.ok(!(await names()).includes("Work 20"));
  await button(page, "Restore Work 20").click();
  assert.ok((await names()).includes("Work 20"));
});
