// Works the lab as a person does: through its visible controls.

import { readFileSync } from "node:fs";
import { button, frames, open } from "./kit.mjs";

/** A scene as the first release had it, whose lab shows every instrument and names no columns. */
export const labScene = (name) =>
  JSON.parse(readFileSync(new URL(`../fixtures/lab-${name}.json`, import.meta.url), "utf8"));

const CLIPBOARD = { permissions: ["clipboard-read", "clipboard-write"] };

/** The page with the lab open on `scene`. */
export async function openLab(t, scene, options) {
  const page = await open(t, { scene: { ...scene, lab: { open: true, ...scene.lab } }, ...CLIPBOARD, ...options });
  return whenBuilt(page);
}

/** The page after choosing the scene with this title in the gallery. */
export async function openFromGallery(t, title, options) {
  const page = await open(t, { ...CLIPBOARD, ...options });
  await page.getByRole("button", { name: /^Gallery/ }).click();
  await button(page, title).click();
  return whenBuilt(page);
}

/** Sends a link from the Share panel, and returns the page of whoever opens it. */
export async function sendLink(t, page, screen) {
  await press(page, "Share");
  await press(page, "Copy link");
  await page
    .getByText(/copied/i)
    .first()
    .waitFor();
  return whenBuilt(await open(t, { url: await clipboard(page), ...CLIPBOARD, ...screen }));
}

async function whenBuilt(page) {
  await page.getByRole("tab", { name: "Measure" }).waitFor();
  await frames(page);
  return page;
}

export const field = (page, label) => page.getByRole("textbox", { name: new RegExp(`^${label}( \\(|$)`) });
export const clipboard = (page) => page.evaluate(() => navigator.clipboard.readText());

export async function press(page, name) {
  await button(page, name).click();
  await frames(page);
}

export async function type(page, label, text) {
  await field(page, label).fill(String(text));
  await page.keyboard.press("Enter");
  await frames(page);
}

export async function select(page, name, label) {
  await page.getByRole("combobox", { name }).selectOption({ label });
  await frames(page);
}

export async function flip(page, name) {
  await page.getByRole("switch", { name }).click();
  await frames(page);
}

export const showTab = (page, name) => page.getByRole("tab", { name }).click();

/** Presses Play, and Pause after that many seconds, unless the lesson has paused by then. */
export async function runFor(page, seconds) {
  await button(page, "Play").click();
  await frames(page, 1 + Math.round(10 * seconds), 10);
  if (await button(page, "Pause").isVisible()) await press(page, "Pause");
}

/** Rows as objects keyed by the header. Cells that are numbers become numbers. */
export function parse(text, separator = ",") {
  const [header, ...rows] = text
    .trimEnd()
    .split("\n")
    .map((line) => line.split(separator));
  const read = (cell) => (cell === "" || Number.isNaN(Number(cell)) ? cell : Number(cell));
  return rows.map((cells) => Object.fromEntries(header.map((name, column) => [name, read(cells[column] ?? "")])));
}

export async function copied(page, what) {
  await page.evaluate(() => navigator.clipboard.writeText(""));
  await button(page, `Copy ${what}`).click();
  let text = "";
  while (!text) text = await clipboard(page);
  return parse(text, "\t");
}

export async function downloaded(page, what) {
  const [file] = await Promise.all([page.waitForEvent("download"), button(page, `Download ${what} as CSV`).click()]);
  return readFileSync(await file.path(), "utf8");
}
