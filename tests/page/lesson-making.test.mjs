// A lesson is made on an empty stage with the tools alone, and a student works it from its link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, assertNear, button, count, frames, PHONE, play, saved, time } from "./kit.mjs";
import { copied, field, flip, openFromGallery, press, select, sendLink, showTab, type } from "./lab-kit.mjs";
import { withMouse } from "./machines-kit.mjs";

const shot = (page, name) => process.env.SHOTS && page.screenshot({ path: `/tmp/lab-shots/${name}.png` }); // SHOT

async function mark(page, part, value, as) {
  await select(page, "Part of the value", part);
  await page.getByRole("combobox", { name: "Value", exact: true }).selectOption({ label: value });
  await press(page, as);
}

test("a student finds a hidden g from a pendulum that a teacher has drawn and locked, and saves a report", async (t) => {
  const { page: teacher, use } = await withMouse(t);
  await use("Rod", [5, 6, 5.2, 4]);
  await press(teacher, "Lab");
  await select(teacher, "Part to inspect", "World");
  await type(teacher, "Gravity y", "-3,71");
  await select(teacher, "Part to inspect", "Rod 0");
  await type(teacher, "Angle from down", 3);
  await select(teacher, "Quantity of graph 1", "Angle from down");
  await teacher.getByText("More instruments", { exact: true }).click();
  await press(teacher, "Add a reading");
  await select(teacher, "What to take for reading 1", "Period");
  await select(teacher, "Quantity of reading 1", "Position x");
  await type(teacher, "Name of reading 1", "<i>T</i>");
  await shot(teacher, "m1"); // SHOT
  await showTab(teacher, "Lesson");
  await teacher.getByLabel("Note for the link").fill("Which planet is this?");
  await mark(teacher, "Rod 0", "Length", "Leave open");
  await type(teacher, "Name for Rod 0 length", "L");
  await mark(teacher, "World", "Gravity y", "Hide");
  await type(teacher, "Pause at", 7);
  await shot(teacher, "m2"); // SHOT
  await flip(teacher, "Lock the apparatus");
  await showTab(teacher, "Measure");

  const page = await sendLink(t, teacher);
  const built = await saved(page);
  await page.mouse.click(300, 300);
  for (const key of ["1", "Enter", "N", "Delete", "Control+a", "Delete"]) await page.keyboard.press(key);
  await frames(page);
  assert.deepEqual([await count(page), (await saved(page)).rods], [2, built.rods]);
  assert.ok(!(await button(page, "Ball").isVisible()) && (await field(page, "Mass").isDisabled()));
  for (const length of [0.5, 1, 2]) {
    await type(page, "L", length);
    await play(page, 80, 10);
    assertNear(await time(page), 7, 1e-9);
    await press(page, "Keep trial");
  }
  await shot(page, "m3"); // SHOT
  await showTab(page, "Trials");
  await flip(page, "Plot one column");
  await select(page, "Fit", "Root: a·√x + b");
  const [a] = await copied(page, "the fit");
  assertNear(((2 * Math.PI) / a.Value) ** 2, 3.71, 0.005);
  assert.deepEqual(Object.keys((await copied(page, "the trials"))[0]), ["Trial", "L (m)", "<i>T</i> (s)"]);
  await shot(page, "m4"); // SHOT

  await showTab(page, "Measure");
  await select(page, "Quantity of graph 1", "Acceleration y");
  assert.ok((await copied(page, "graph 1")).every((row) => Object.values(row)[1] === ""));
  await select(page, "Quantity of graph 1", "Position x");
  const shown = () => page.evaluate(() => [...document.querySelectorAll("input")].filter((each) => each.offsetParent).map(({ value }) => value) + document.body.innerText);
  assert.doesNotMatch(await shown(), /3\.71/);
  await press(page, "World");
  assert.doesNotMatch(await shown(), /3\.71/);
  await press(page, "Lab");
  await showTab(page, "Export");
  await type(page, "Your name", "Ada");
  await page.getByLabel("Your answers").fill("<script>Mars</script>");
  await shot(page, "m5"); // SHOT
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save report").click()]);
  await page.setContent(readFileSync(await file.path(), "utf8"));
  const report = await page.locator("body").innerText();
  for (const words of ["Which planet is this?", "Ada", "<script>Mars</script>", "<i>T</i>", "a = 3.26"]) {
    assert.ok(report.includes(words), words);
  }
  assert.doesNotMatch(report, /3\.71/);
  const widths = await page.locator("img").evaluateAll((images) => images.map(({ naturalWidth }) => naturalWidth));
  assert.ok(widths.length === 3 && widths.every((width) => width >= 640), String(widths));
  await page.setViewportSize({ width: 900, height: 1200 }); await shot(page, "m6"); // SHOT
});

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
  assertNear(passes.flatMap((pass) => [pass.Gate, pass["Time (s)"]]), [2, Math.sqrt(4 / 9.81), 1, Math.sqrt(6 / 9.81)], 1e-9);
  await shot(page, "p1"); // SHOT
  await button(page, "Slope and area of graph 2").press("Enter");
  await frames(page);
  await type(page, "To", "0,5");
  const span = page.getByRole("group", { name: "Span of graph 2" }).getByRole("definition");
  assert.deepEqual(await span.allTextContents(), ["−9.810 m/s²", "−1.226 m"]);
  await shot(page, "p2"); // SHOT
  await press(page, "Edit the readings");
  await shot(page, "p3"); // SHOT
  await assertAccessible(page, PHONE);
  await press(page, "Keep trial");
  await showTab(page, "Trials");
  await assertAccessible(page, PHONE);
  await shot(page, "p4"); // SHOT
  await showTab(page, "Overlays");
  await flip(page, "Protractor");
  await page.getByRole("button", { name: "Protractor arm 2, 45.0°" }).press("Shift+ArrowLeft");
  await frames(page);
  assert.match(await page.locator(".lab-angle").textContent(), /^4[6-9]\.\d°$/);
  await showTab(page, "Lesson");
  await shot(page, "p5"); // SHOT
});

test("the gallery finds lessons by their topic and their words", async (t) => {
  const page = await openFromGallery(t, "Lab: Hooke's law");
  await page.getByRole("button", { name: /^Gallery/ }).click();
  await page.waitForTimeout(1500); await shot(page, "g1"); // SHOT
  const found = async (words) => {
    await page.getByRole("searchbox").fill(words);
    return page.locator(".gallery .card strong:visible").allTextContents();
  };
  assert.deepEqual(await found("HOOKES"), ["Lab: Hooke's law"]);
  assert.deepEqual(await found("orbits lessons"), ["Lab: Kepler's third law", "Lab: escape speed"]);
  assert.deepEqual(await found("(zzz"), []);
  await page.getByRole("radio", { name: "Lessons" }).check();
  assert.ok((await found("")).every((name) => name.startsWith("Lab: ")));
  await page.waitForTimeout(4000); await shot(page, "g2"); // SHOT
  await page.keyboard.press("Escape");
  // A new work keeps nothing of the lesson, such as its lock.
  await press(page, "Clear");
  assert.ok((await button(page, "Ball").isVisible()) && !("hidden" in (await saved(page)).lab));
});
