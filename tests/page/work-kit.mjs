// Building, storing and sharing, as a person does them.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { button, frames, saved, until } from "./kit.mjs";

export const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };
export const PAUSED = { reducedMotion: "reduce" };

export const fixture = (name) => readFileSync(new URL(`../fixtures/${name}`, import.meta.url), "utf8");
export const told = (page, words) => page.getByRole("status").getByText(words).waitFor();
export const choose = (page, name, content) =>
  page.locator("[type=file]").setInputFiles({ name, mimeType: "application/json", buffer: Buffer.from(content) });

export async function copy(page, action, remark = "copied") {
  await button(page, action).click();
  await told(page, remark);
  return page.evaluate(() => navigator.clipboard.readText());
}

export async function downloadBy(page, action) {
  const act = typeof action === "string" ? () => button(page, action).click() : action;
  const [download] = await Promise.all([page.waitForEvent("download"), act()]);
  return { name: download.suggestedFilename(), bytes: readFileSync(await download.path()) };
}

export async function reload(page) {
  await page.reload();
  await until(page, () => window.carom);
}

export async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
  await frames(page);
}

const TOOL_KEYS = { ball: "1", wall: "3", rod: "5", emitter: "7" };

/** Drags a tool between two pixels, and lets a few frames pass. */
export async function draw(page, tool, from, to = from) {
  await keys(page, TOOL_KEYS[tool], "Escape");
  await page.mouse.move(...from);
  await page.mouse.down();
  await page.mouse.move(...to);
  await page.mouse.up();
  await frames(page, 20);
}

/** What never changes in a run, unless it is edited. */
export async function built(page) {
  const { walls = [], rods = [], emitters = [], balls = [] } = await saved(page);
  const places = (parts) => parts.map(({ position }) => position);
  const pegs = places(balls.filter(({ pinned }) => pinned));
  return { walls, rods: rods.map(({ length }) => length), emitters: places(emitters), pegs };
}

/** The cards of Your work, as the database has them. */
export const cards = (page) =>
  page.evaluate(async () => {
    const result = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
    const database = await result(indexedDB.open("carom"));
    const all = await result(database.transaction("cards").objectStore("cards").getAll());
    database.close();
    return all.filter(({ listed, deleted }) => listed && !deleted);
  });

export async function whenStored(page, count) {
  for (let tries = 0; tries < 500 && (await cards(page)).length !== count; tries++) await page.waitForTimeout(20);
  assert.equal((await cards(page)).length, count);
}

export const workButton = (page, name) =>
  page
    .getByRole("list")
    .getByRole("button")
    .filter({ has: page.getByText(name, { exact: true }) });

export async function openGallery(page) {
  if (await page.getByRole("dialog").isHidden()) await page.getByRole("button", { name: /^Gallery/ }).click();
  await button(page, "Empty scene").waitFor();
}

export async function openWork(page, name) {
  await openGallery(page);
  await workButton(page, name).first().click();
  await page.getByRole("dialog").waitFor({ state: "hidden" });
  await frames(page);
}

export async function openScene(page, name) {
  await openGallery(page);
  await button(page, name).click();
}

/** Every bit of the motion, this many steps on. */
export const bitsAfter = (page, steps) =>
  page.evaluate((steps) => {
    const { world } = carom;
    world.step(steps);
    const arrays = [world.positions(), world.velocities(), world.spins()];
    return `${world.time} ${arrays.map((array) => new BigUint64Array(array.buffer))}`;
  }, steps);
