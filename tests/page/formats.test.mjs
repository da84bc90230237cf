// What earlier releases stored opens whole. The fixtures were made by those releases, and never change.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, button, frames, open, PAGE, saved, until } from "./kit.mjs";
import { copied, press, runFor, showTab, type } from "./lab-kit.mjs";
import { CLIPBOARD, cards, choose, fixture, openWork, PAUSED, reload, told } from "./work-kit.mjs";

/** Puts these entries in `localStorage`, once. */
const storing = (entries) => `sessionStorage.seen ??= (Object.assign(localStorage, ${entries}), true)`;

test("a file, a link and an autosave of format 1 open whole", async (t) => {
  const whole = JSON.parse(fixture("format-1.json"));
  const byFile = await open(t, PAUSED);
  await choose(byFile, "format-1.json", fixture("format-1.json"));
  await until(byFile, () => carom.world.about().name === "Format 1");
  const byLink = await open(t, { url: PAGE + fixture("format-1.link").trim(), ...PAUSED });
  const before = storing(fixture("format-1.storage.json"));
  const byAutosave = await open(t, { before, ...PAUSED });
  for (const page of [byFile, byLink, byAutosave]) assertHolds(await saved(page), whole);
  await byAutosave.keyboard.press("R");
  const [entry] = Object.values(JSON.parse(fixture("format-1.storage.json")));
  assert.deepEqual(await saved(byAutosave), JSON.parse(JSON.parse(entry).start));
});

/** A later release may save more keys, but none fewer. */
function assertHolds(actual, expected, place = "scene") {
  if (typeof expected !== "object") return assert.equal(actual, expected, place);
  if (Array.isArray(expected)) assert.equal(actual?.length, expected.length, place);
  for (const [key, value] of Object.entries(expected)) assertHolds(actual?.[key], value, `${place}.${key}`);
}

test("what format 1 stored only in a work's moment outlasts a reset, and leaves localStorage", async (t) => {
  const page = await open(t, { before: storing(fixture("format-1.works.json")), ...PAUSED });
  assert.deepEqual(await page.evaluate(() => Object.keys(localStorage)), []);
  await reload(page);
  const names = (await cards(page)).map(({ name }) => name);
  assert.deepEqual(names.sort(), ["Ball pit", "Lab: bounce and drag", "Lab: collisions"]);
  await openWork(page, "Ball pit");
  const { walls, rods, emitters, time } = await saved(page);
  assert.ok(time > 0 && walls.length === 1 && rods.length === 1 && emitters.length === 1);
  await page.keyboard.press("R");
  const start = await saved(page);
  assert.deepEqual([start.walls, start.rods, start.balls.length, start.time], [walls, rods, 2, undefined]);
});

test("trials of format 1 join their work, or get one, and share their columns with new ones", async (t) => {
  const page = await open(t, { before: storing(fixture("format-1.works.json")), ...PAUSED, ...CLIPBOARD });
  await openWork(page, "Lab: bounce and drag");
  await showTab(page, /Trials/);
  await button(page, "Remove trial 1").waitFor();
  assertNear((await copied(page, "the trials"))[0]["Peak 2 height (m)"], 1.28, 1e-9);

  await openWork(page, "Lab: collisions");
  await showTab(page, "Measure");
  await page.evaluate(() => carom.world.setBall(0, { name: "Cart" }));
  await type(page, "Mass", 5);
  await runFor(page, 1.5);
  await press(page, "Keep trial");
  await showTab(page, /Trials/);
  await button(page, "Remove trial 3").waitFor();
  const rows = await copied(page, "the trials");
  assert.deepEqual(
    rows.map((row) => row["Cart mass (kg)"]),
    [3, 4, 5],
  );
  assert.ok(rows.every((row) => Object.values(row).every((cell) => cell !== "")));
});

test("a damaged autosave of format 1 is refused with its cause, and left where it is", async (t) => {
  const entry = JSON.stringify({ format: 1, id: "b", name: "B", saved: 1, scene: "{" });
  const page = await open(t, { before: storing(JSON.stringify({ "carom:work:a": "{", "carom:work:b": entry })) });
  await told(page, /Your work cannot be opened.*ends too soon/);
  assert.equal(await page.evaluate(() => localStorage.length), 2);
  assert.ok((await saved(page)).balls.length > 0);
});

test("a work of format 2 opens at its moment, with its recording and its trials", async (t) => {
  const page = await open(t, { ...PAUSED, ...CLIPBOARD });
  await choose(page, "works.json", fixture("format-2.works.json"));
  await told(page, "Added 1 work");
  await openWork(page, "Lab: collisions");
  const [, start, moment] = JSON.parse(fixture("format-2.works.json")).works[0].parcel.split("\n");
  assertHolds(await saved(page), JSON.parse(moment));
  const rows = (await page.evaluate(() => carom.csv())).split("\n");
  assert.equal(rows.length, 2 + Math.round(JSON.parse(moment).time / 0.01));
  await showTab(page, /Trials/);
  await button(page, "Remove trial 1").waitFor();
  await page.keyboard.press("R");
  await frames(page);
  assertHolds((await saved(page)).balls, JSON.parse(start).balls);
});
