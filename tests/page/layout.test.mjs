import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { button, count, device, frames, LAPTOP, METRES, open, PAGE, PHONE, until } from "./kit.mjs";
import { openLab, press, runFor, showTab } from "./lab-kit.mjs";
import { findFaults } from "./layout-kit.mjs";

const touch = (width, height) => ({ viewport: { width, height }, hasTouch: true, isMobile: true });
const SMALL = [touch(390, 844), touch(844, 390), touch(768, 1024), touch(667, 375), touch(320, 568)];

async function openScene(page, id) {
  const before = await page.title();
  await page.goto(`${PAGE}#scene=${id}`);
  await until(page, (before) => document.title !== before, before);
  await frames(page);
}

/** The share of the stage that the canvas has, after checking that no caption or legend lies on it. */
async function clearShare(page) {
  const [stage, canvas] = [await page.locator(".stage").boundingBox(), await page.locator("#stage").boundingBox()];
  for (const words of [".caption", ".color-legend"]) {
    const { x, y, width, height } = await page.locator(words).boundingBox();
    const isClear = x + width <= canvas.x || y + height <= canvas.y || y >= canvas.y + canvas.height;
    assert.ok(isClear, `${words} covers the canvas`);
  }
  return (canvas.width * canvas.height) / (stage.width * stage.height);
}

for (const screen of [...SMALL, LAPTOP]) {
  const { width, height } = screen.viewport;
  test(`at ${width}×${height}, nothing overlaps or is cut off`, async (t) => {
    const page = await open(t, { ...screen, url: `${PAGE}#scene=sun-and-earth`, reducedMotion: "reduce" });
    const check = (name) => t.test(name, async () => assert.deepEqual(await page.evaluate(findFaults), []));
    await page.keyboard.press("c");
    await frames(page);
    await check("with no panel");
    if (screen !== LAPTOP) {
      await t.test("the caption and the legend leave the canvas clear, however long a note", async () => {
        assert.ok((await clearShare(page)) > 1 / 2);
        await page.locator(".caption").evaluate((caption) => {
          const note = { className: "line note", textContent: "A long note. ".repeat(300) };
          caption.append(Object.assign(document.createElement("p"), note));
        });
        assert.ok((await clearShare(page)) > 1 / 3);
        await page.locator(".caption > :last-child").evaluate((note) => note.remove());
      });
    }
    for (const panel of ["World", "View", "Share", "More"]) {
      await press(page, panel);
      await check(panel);
    }

    await openScene(page, "lab-collisions");
    await runFor(page, 3);
    await press(page, "Keep trial");
    await page.locator(".lab-impact").first().waitFor();
    for (const tab of ["Measure", "Trials", "Overlays", "Lesson", "Export"]) {
      await showTab(page, tab);
      await check(`the lab's ${tab} tab`);
    }
  });
}

test("an impact with long names and numbers is split into tables that fit", async (t) => {
  const ball = (name, x) => ({ name, position: [7 + x, 3], velocity: [-1.5 * x, 0], radius: 0.5, mass: 2e-6 });
  const page = await openLab(t, { ...METRES, balls: [ball("Heavy glider", -1), ball("Light glider", 1)] });
  await runFor(page, 1);
  assert.ok((await page.locator(".lab-impact").count()) > 1);
  assert.deepEqual(await page.evaluate(findFaults), []);
});

test("a scene that fills the window keeps the whole stage, under a caption that leaves", async (t) => {
  const page = await open(t, { ...touch(844, 390), url: `${PAGE}#scene=ship` });
  assert.deepEqual(await page.locator("#stage").boundingBox(), await page.locator(".stage").boundingBox());
  const line = page.locator(".caption .line:not(.note)");
  const opacity = () => line.evaluate((line) => getComputedStyle(line).opacity);
  await line.evaluate((line) => line.getAnimations()[0].finish());
  assert.equal(await opacity(), "0");
  await openScene(page, "elastic-spheres");
  assert.equal(await opacity(), "1");
});

test("the touch that dismisses the tools' sheet uses no tool, and the next one does", async (t) => {
  const page = await open(t, { ...PHONE, scene: METRES });
  await button(page, "Tools: Ball").tap();
  await page.touchscreen.tap(195, 200);
  assert.deepEqual([await button(page, "Pin").isVisible(), await count(page)], [false, 0]);

  await button(page, "Tools: Ball").tap();
  const input = await device(page);
  await input.touch("Start", [100, 200], [300, 200]);
  await input.touch("End");
  assert.equal(await count(page), 0);

  await page.keyboard.press("Shift+G");
  await page.touchscreen.tap(195, 100);
  assert.deepEqual([await page.getByRole("dialog").isVisible(), await count(page)], [false, 0]);

  await page.touchscreen.tap(195, 200);
  assert.equal(await count(page), 1);
});

test("no style needs :has() or a container query, which the oldest supported browsers lack", () => {
  const folder = new URL("../../www/src/", import.meta.url);
  const sheets = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".css"));
  assert.ok(sheets.length > 0);
  for (const file of sheets)
    assert.doesNotMatch(readFileSync(new URL(file, folder), "utf8"), /:has\(|@container/, file);
});
