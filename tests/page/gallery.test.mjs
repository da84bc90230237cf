// The gallery, the theme and the list of keys.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import {
  assertAccessible,
  assertColor,
  button,
  count,
  frames,
  LAPTOP,
  open,
  PAGE,
  PHONE,
  STAGE,
  until,
} from "./kit.mjs";

const FOLDER = new URL("../../www/scenes/", import.meta.url);
const PAUSED = { reducedMotion: "reduce" };
const openGallery = (page) => page.getByRole("button", { name: /^Gallery/ }).click();
const earthVelocity = (page) => page.evaluate(() => carom.world.ball(1).velocity);

test("every scene file has a card, an address of its own, and shows its line", async (t) => {
  const page = await open(t, PAUSED);
  for (const file of readdirSync(FOLDER)) {
    const { name, description } = JSON.parse(readFileSync(new URL(file, FOLDER), "utf8"));
    await page.keyboard.press("Shift+G");
    await page.getByRole("dialog").getByRole("button", { name, exact: true }).dispatchEvent("click");
    assert.equal(page.url(), `${PAGE}#scene=${file.replace(".json", "")}`);
    assert.equal(await page.title(), `${name} · Carom`);
    assert.ok(await page.getByRole("main").getByText(description).isVisible());
  }
});

test("thumbnails are drawn only once the gallery is open, and each shows something", async (t) => {
  const page = await open(t, { ...PAUSED, viewport: { width: 1366, height: 5000 } });
  assert.equal(await page.locator(".thumbnail").count(), 0);
  await openGallery(page);
  await until(page, () => !document.querySelector(".thumbnail:not(.drawn)"));
  const inked = await page
    .locator(".thumbnail")
    .evaluateAll((canvases) =>
      canvases.map((canvas) =>
        canvas.getContext("2d").getImageData(0, 0, canvas.width, canvas.height).data.some(Boolean),
      ),
    );
  assert.deepEqual(inked, readdirSync(FOLDER).fill(true));
});

test("a start is chosen by keyboard, has its own address, and Back returns to the last", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=sun-and-earth`, ...PAUSED });
  await page.getByLabel("Near circle").press("ArrowRight");
  assert.deepEqual(await earthVelocity(page), [-0.3, 1]);
  await page.keyboard.press("ArrowRight");
  await page.goBack();
  await page.reload();
  await until(page, () => window.carom);
  assert.deepEqual(await earthVelocity(page), [-0.3, 1]);
  assert.ok(await page.getByLabel("Narrow ellipse").isChecked());
});

test("the scenes that count show their tally", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=counting-pi`, ...PAUSED });
  await page.evaluate(() => carom.world.step(3600));
  await frames(page);
  assert.ok(await page.getByText("314 impacts").isVisible());
  await page.goto(`${PAGE}#scene=drifting-out`);
  await until(page, () => carom.world.count === 100);
  await frames(page);
  assert.ok(await page.getByText("100 left").isVisible());
});

test("a big scene offers a smaller count only when the device falls behind", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=two-galaxies`, viewport: { width: 400, height: 300 } });
  await frames(page, 25);
  assert.equal(await button(page, "Use 1,500 stars").count(), 0);
  await page.evaluate(() => (rig.tick = 50));
  await frames(page, 40, 15);
  await button(page, "Use 1,500 stars").dispatchEvent("click");
  assert.equal(await count(page), 1502);
});

test("the chosen theme colours the stage, and survives a reload", async (t) => {
  const [spot, light] = [
    [400, 200],
    [0xf7, 0xf5, 0xf0],
  ];
  const page = await open(t, PAUSED);
  await button(page, "More").click();
  await page.getByLabel("Light").check();
  await frames(page);
  await assertColor(page, spot, light);
  await page.reload();
  await until(page, () => window.carom);
  await assertColor(page, spot, light);
  await button(page, "More").click();
  await page.getByLabel("System").check();
  await frames(page);
  await assertColor(page, spot, STAGE);
});

test("? lists the keys, which do nothing behind the list", async (t) => {
  const page = await open(t, PAUSED);
  const before = await count(page);
  await page.keyboard.press("?");
  const list = page.getByRole("dialog", { name: "Keys" });
  assert.match(await list.innerText(), /Play or pause\s+Space/);
  await page.keyboard.press("Shift+X");
  await page.keyboard.press("Escape");
  assert.deepEqual([await list.isVisible(), await count(page)], [false, before]);
});

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, axe finds nothing in the starts, the gallery or the keys, and no target is too small`, async (t) => {
    const page = await open(t, { url: `${PAGE}#scene=snow`, ...screen, ...PAUSED });
    await page.evaluate(() => carom.world.clear());
    await page.goto(`${PAGE}#scene=sun-and-earth`);
    await button(page, "Go back").waitFor();
    for (const key of ["Escape", "Shift+G", "?"]) {
      await page.keyboard.press("Escape");
      await page.keyboard.press(key);
      await assertAccessible(page, screen);
    }
  });
}
