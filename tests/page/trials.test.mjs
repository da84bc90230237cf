// Trials belong to their work.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, button, frames, PAGE, until } from "./kit.mjs";
import { copied, labScene, openLab, press, runFor, select, showTab, type } from "./lab-kit.mjs";
import { cards, openGallery, openWork, reload, told } from "./work-kit.mjs";

const COLLISIONS = labScene("collisions");

async function keepTrial(page, number) {
  await button(page, "Keep trial").click();
  await told(page, `Kept as trial ${number}`);
}

async function table(page, rows) {
  await showTab(page, /Trials/);
  await until(page, (rows) => document.querySelectorAll("[aria-label^='Remove trial']").length === rows, rows);
  return rows > 0 ? copied(page, "the trials") : [];
}

test("a trial makes a work, outlasts a reload at once, and is not another work's of the same name", async (t) => {
  const unnamed = { ...COLLISIONS, name: undefined };
  const page = await openLab(t, unnamed);
  await runFor(page, 1.2);
  await button(page, "Keep trial").click();
  await reload(page);
  assert.deepEqual([(await table(page, 1)).length, (await cards(page)).length], [1, 1]);
  await page.evaluate((scene) => carom.load(scene), unnamed);
  await table(page, 0);
  await openGallery(page);
  await button(page, "Duplicate Untitled").click();
  await openWork(page, "Untitled (copy)");
  await table(page, 1);
});

test("a run that has not begun is no trial", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await press(page, "Keep trial");
  await told(page, "Play first");
  await table(page, 0);
});

test("a trial that is kept after a reload in mid-run has the whole run", async (t) => {
  const page = await openLab(t, labScene("bounce"));
  await runFor(page, 1.5);
  await reload(page);
  await frames(page);
  await runFor(page, 1.5);
  await keepTrial(page, 1);
  const [trial] = await table(page, 1);
  const heights = [1, 2, 3].map((peak) => trial[`Peak ${peak} height (m)`]);
  assertNear([...heights, trial["Top speed (m/s)"]], [2, 2 * 0.8 ** 2, 2 * 0.8 ** 4, Math.sqrt(4 * 9.81)], 1e-9);
});

test("renaming a ball does not split its columns", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await page.getByText("More properties").click();
  for (const [index, name] of ["A", "Cart"].entries()) {
    await type(page, "Name", name);
    await type(page, "Mass", index + 3);
    await runFor(page, 1.5);
    await keepTrial(page, index + 1);
  }
  const rows = await table(page, 2);
  assert.deepEqual(
    rows.map((row) => row["Cart mass (kg)"]),
    [3, 4],
  );
  assert.deepEqual(
    Object.keys(rows[0]).filter((heading) => heading.startsWith("A ")),
    [],
  );
});

test("a double click on × removes one trial, and that can be undone", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await runFor(page, 0.3);
  for (const number of [1, 2, 3]) await keepTrial(page, number);
  await table(page, 3);
  await button(page, "Remove trial 1").dblclick({ delay: 60 });
  const removers = page.getByRole("button", { name: /^Remove trial/ });
  assert.deepEqual(await removers.evaluateAll((all) => all.map(({ title }) => title.at(-1))), ["2", "3"]);
  await page.getByRole("status").getByRole("button", { name: "Undo" }).click();
  await reload(page);
  assert.deepEqual(
    (await table(page, 3)).map(({ Trial }) => Trial),
    [1, 2, 3],
  );
});

test("two tabs lose none of each other's trials", async (t) => {
  const first = await openLab(t, COLLISIONS);
  await runFor(first, 1.2);
  await keepTrial(first, 1);
  const second = await first.context().newPage();
  await second.goto(PAGE);
  await table(second, 1);
  await keepTrial(first, 2);
  await keepTrial(second, 3);
  await keepTrial(first, 4);
  for (const page of [first, second]) {
    await reload(page);
    await page.bringToFront();
    assert.deepEqual(
      (await table(page, 4)).map(({ Trial }) => Trial),
      [1, 2, 3, 4],
    );
  }
  assert.equal((await cards(first)).length, 1);
});

test("choosing the Sun leaves the trial with the planet, and inputs of zero are exported", async (t) => {
  const page = await openLab(t, labScene("kepler"));
  await select(page, "Part to inspect", "Sun");
  await type(page, "Mass", 200);
  await runFor(page, 2);
  await keepTrial(page, 1);
  const [trial] = await table(page, 1);
  assertNear(trial["T^2/a^3 (s^2/m^3)"] / ((4 * Math.PI ** 2) / 200), 1, 1e-3);
  assert.deepEqual([trial["Sun mass (kg)"], trial["Planet velocity x (m/s)"], trial["Gravity y (m/s^2)"]], [200, 0, 0]);
});
