// A lesson is made on an empty stage with the tools alone, and a student works it from its link.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { assertAccessible, assertNear, button, count, frames, PHONE, play, saved, time } from "./kit.mjs";
import { copied, field, flip, press, select, sendLink, showTab, type } from "./lab-kit.mjs";
import { withFinger, withMouse } from "./machines-kit.mjs";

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
  await showTab(teacher, "Lesson");
  await type(teacher, "Title", "Planet X");
  await teacher.getByLabel("Note for the link").fill("Which planet is this?");
  await mark(teacher, "Rod 0", "Length", "Leave open");
  await type(teacher, "Name for Rod 0 length", "L");
  await mark(teacher, "World", "Gravity y", "Hide");
  await type(teacher, "Pause at", 7);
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
  await showTab(page, "Trials");
  await flip(page, "Plot one column");
  await select(page, "Fit", "Root: a·√x + b");
  const [a] = await copied(page, "the fit");
  assertNear(((2 * Math.PI) / a.Value) ** 2, 3.71, 0.005);
  assert.deepEqual(Object.keys((await copied(page, "the trials"))[0]), ["Trial", "L (m)", "<i>T</i> (s)"]);

  await showTab(page, "Measure");
  await select(page, "Quantity of graph 1", "Acceleration y");
  assert.ok((await copied(page, "graph 1")).every((row) => Object.values(row)[1] === ""));
  await select(page, "Quantity of graph 1", "Position x");
  const shown = async () => {
    const typed = await page.locator("input:visible").evaluateAll((inputs) => inputs.map(({ value }) => value));
    return typed + (await page.locator("body").innerText());
  };
  assert.doesNotMatch(await shown(), /3\.71/);
  await press(page, "World");
  assert.doesNotMatch(await shown(), /3\.71/);
  await press(page, "Lab");
  await showTab(page, "Export");
  await type(page, "Your name", "Ada");
  await page.getByLabel("Your answers").fill("<script>Mars</script>");
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, "Save report").click()]);
  await page.setContent(readFileSync(await file.path(), "utf8"));
  const report = await page.locator("body").innerText();
  for (const words of ["Planet X", "Which planet is this?", "Ada", "<script>Mars</script>", "<i>T</i>", "a = 3.26"]) {
    assert.ok(report.includes(words), words);
  }
  assert.doesNotMatch(report, /3\.71/);
  const widths = await page.locator("img").evaluateAll((images) => images.map(({ naturalWidth }) => naturalWidth));
  assert.ok(widths.length === 3 && widths.every((width) => width >= 640), String(widths));
});

test("a student on a phone finds a hidden friction from noisy photogates, on a ramp that a teacher has drawn", async (t) => {
  const { page: teacher, use } = await withMouse(t);
  await use("Wall", [2, 1, 11, 1]);
  await use("Box", [8, 1, 9, 1.5]);
  await press(teacher, "Lab");
  await type(teacher, "Friction", 0.25);
  await select(teacher, "Part to inspect", "Wall 0");
  await type(teacher, "Angle", 25);
  await teacher.getByText("More instruments", { exact: true }).click();
  for (const [gate, x] of [5, 3].entries()) {
    await press(teacher, "Add a photogate");
    for (const [name, value] of Object.entries({ x, y: 3, length: 4 })) {
      await type(teacher, `Gate ${gate + 1} ${name}`, value);
    }
  }
  await press(teacher, "Add a reading");
  await select(teacher, "What to take for reading 1", "Slope");
  await select(teacher, "Start of reading 1", "from gate 1");
  await select(teacher, "End of reading 1", "until gate 2");
  await type(teacher, "Name of reading 1", "a");
  await flip(teacher, "Inspector");
  await flip(teacher, "Impacts");
  await showTab(teacher, "Lesson");
  await mark(teacher, "Wall 0", "Angle", "Leave open");
  await type(teacher, "Name for Wall 0 angle", "Slope");
  await mark(teacher, "Body 0", "Friction", "Hide");
  for (const [name, value] of Object.entries({ "Pause at": 3, Noise: 2, Seed: 7 })) await type(teacher, name, value);
  await flip(teacher, "Lock the apparatus");
  await showTab(teacher, "Measure");

  const page = await sendLink(t, teacher, PHONE);
  for (const angle of [25, 30, 35, 40]) {
    await type(page, "Slope", angle);
    await play(page, 40, 10);
    await press(page, "Keep trial");
  }
  await assertAccessible(page, PHONE);
  await showTab(page, "Trials");
  const found = (await copied(page, "the trials")).map((row) => {
    const angle = (row["Slope (deg)"] * Math.PI) / 180;
    return Math.tan(angle) - row["a (m/s^2)"] / (10 * Math.cos(angle));
  });
  assertNear(found, [0.25, 0.25, 0.25, 0.25], 0.03);
  assert.ok(Math.max(...found) - Math.min(...found) > 0.002, `${found} have no scatter`);
});

test("a student finds the best angle for a throw that a teacher has set up with a finger", async (t) => {
  const { page: teacher, use } = await withFinger(t);
  await use("Ball", [1, 3]);
  await press(teacher, "Lab");
  await teacher.getByText("More properties", { exact: true }).click();
  for (const [name, value] of Object.entries({ Radius: 0.2, "Position y": 0.2, Speed: 7, Direction: 30 })) {
    await type(teacher, name, value);
  }
  await select(teacher, "Quantity of graph 1", "Position y");
  await select(teacher, "Horizontal axis of graph 1", "vs position x");
  await teacher.getByText("More instruments", { exact: true }).click();
  await press(teacher, "Add a reading");
  await select(teacher, "Quantity of reading 1", "Distance from the start");
  await select(teacher, "End of reading 1", "at impact 1");
  await type(teacher, "Name of reading 1", "Range");
  await showTab(teacher, "Lesson");
  await mark(teacher, "Ball 0", "Direction", "Leave open");
  await type(teacher, "Pause at", 1.5);
  await showTab(teacher, "Measure");

  const page = await sendLink(t, teacher);
  for (const angle of [30, 45, 60]) {
    await type(page, "Ball 0 direction", `${angle}°`);
    await play(page, 20, 10);
    await press(page, "Keep trial");
  }
  await showTab(page, "Trials");
  const ranges = (await copied(page, "the trials")).map((row) => row["Range (m)"]);
  assertNear(ranges, [2.45 * Math.sqrt(3), 4.9, 2.45 * Math.sqrt(3)], 1e-6);
});

test("a student finds the hidden density of a liquid that a teacher has poured, from free-body arrows", async (t) => {
  const { page: teacher, use } = await withMouse(t);
  await use("Liquid", [3, 4, 9, 0.05]);
  await use("Box", [5, 1.5, 6, 2]);
  await use("Rope", [5.5, 1.75, 5.5, 6]);
  await press(teacher, "Lab");
  await type(teacher, "Mass", 4);
  await select(teacher, "Part to inspect", "Region 0");
  await type(teacher, "Liquid density", 3.3);
  await showTab(teacher, "Overlays");
  await flip(teacher, "Free-body arrows");
  await showTab(teacher, "Lesson");
  await mark(teacher, "Region 0", "Liquid density", "Hide");
  await mark(teacher, "Body 0", "Mass", "Hide");
  await flip(teacher, "Lock the apparatus");
  await showTab(teacher, "Measure");

  const page = await sendLink(t, teacher, PHONE);
  await play(page, 5, 10);
  await press(page, "Pause");
  const words = await page.locator(".lab-force").allTextContents();
  assert.deepEqual(
    words.map((each) => each.replace(/\s/g, " ")),
    ["Weight", "Buoyancy 16.5 N", "Tension 23.5 N", "Sum 0 N"],
  );
  await showTab(page, "Overlays");
  const forces = page.getByRole("group", { name: "Forces" }).getByRole("definition");
  assert.deepEqual(await forces.allTextContents(), ["hidden", "16.500 N at 90°", "23.500 N at 90°", "0.000 N"]);
  await assertAccessible(page, PHONE);
});
