// The instruments that wait until they are asked for, and the gallery's search.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNear, button, frames, PHONE, play, saved } from "./kit.mjs";
import { copied, flip, openFromGallery, press, showTab, type } from "./lab-kit.mjs";

test("a photogate, a stopwatch, a protractor and the slope of a graph are worked by keys on a phone", async (t) => {
  const page = await openFromGallery(t, "Lab: free fall", PHONE);
  await page.getByText("More instruments", { exact: true }).click();
  await press(page, "Add a photogate");
  for (const [name, value] of Object.entries({ x: 0, y: 1, angle: 0 })) await type(page, `Gate 2 ${name}`, value);
  await flip(page, "Stopwatch");
  await button(page, "Start").press("Enter");
  await play(page, 20, 10);
  assert.equal(await page.getByRole("status", { name: "Stopwatch" }).textContent(), "1.200 s");
  const passes = await copied(page, "the photogates");
  assertNear(
    passes.flatMap((pass) => [pass.Gate, pass["Time (s)"]]),
    [2, Math.sqrt(4 / 9.81), 1, Math.sqrt(6 / 9.81)],
    1e-9,
  );
  await button(page, "Slope and area of graph 2").press("Enter");
  await frames(page);
  await type(page, "To", "0,5");
  const span = page.getByRole("group", { name: "Span of graph 2" }).getByRole("definition");
  assert.deepEqual(await span.allTextContents(), ["−9.810 m/s²", "−1.226 m"]);
  await press(page, "Edit the readings");
  await assertAccessible(page, PHONE);
  await press(page, "Keep trial");
  await showTab(page, "Trials");
  await assertAccessible(page, PHONE);
  await showTab(page, "Overlays");
  await flip(page, "Protractor");
  await page.getByRole("button", { name: "Protractor arm 2, 45.0°" }).press("Shift+ArrowLeft");
  await frames(page);
  assert.match(await page.locator(".lab-angle").textContent(), /^4[6-9]\.\d°$/);
  await showTab(page, "Lesson");
});

test("the gallery finds lessons by their topic and their words", async (t) => {
  const page = await openFromGallery(t, "Lab: Hooke's law");
  await page.getByRole("button", { name: /^Gallery/ }).click();
  const found = async (words) => {
    await page.getByRole("searchbox").fill(words);
    return page.locator(".gallery .card strong:visible").allTextContents();
  };
  assert.deepEqual(await found("HOOKES"), ["Lab: Hooke's law"]);
  assert.deepEqual(await found("orbits lessons"), ["Lab: Kepler's third law", "Lab: escape speed"]);
  assert.deepEqual(await found("(zzz"), []);
  await page.getByRole("radio", { name: "Lessons" }).check();
  assert.ok((await found("")).every((name) => name.startsWith("Lab: ")));
  await page.keyboard.press("Escape");
  // A new work keeps nothing of the lesson, such as its lock.
  await press(page, "Clear");
  assert.ok((await button(page, "Ball").isVisible()) && !("hidden" in (await saved(page)).lab));
});
