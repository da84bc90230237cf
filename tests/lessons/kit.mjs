// Works a lesson as a student does, through the lab's fields, its Keep trial button and its Copy buttons. The lessons of
// one file share a page, and their steps are taken all at once.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { after, test } from "node:test";
import { open } from "../page/kit.mjs";
import { parse } from "../page/lab-kit.mjs";

export const G = 9.81;
export const radians = (degrees) => (degrees * Math.PI) / 180;

/** The ids of the lessons whose tests have begun. */
export const tested = [];

const endings = [];
after(async () => {
  for (const ending of endings) await Promise.resolve(ending()).catch(() => {});
});
let opening;

/** Runs in the page. */
function student() {
  const named = (name) => document.querySelector(`.lab [aria-label="${name}"]`);
  const wait = () => new Promise((resolve) => setTimeout(resolve));
  const show = (tab) => document.getElementById(`lab-${tab}-tab`).click();
  let copied;
  navigator.clipboard.writeText = async (text) => {
    copied = text;
  };
  window.student = {
    async begin(scene) {
      carom.pause();
      carom.load(scene);
      while (!named("Keep trial")) await wait();
      show("measure");
    },
    type(label, value) {
      show("measure");
      const isIt = (input) => input.ariaLabel === label || input.ariaLabel.startsWith(`${label} (`);
      const input = [...document.querySelectorAll(".lab-inputs input")].find(isIt);
      if (!input) throw new Error(`the lesson has no open value "${label}"`);
      input.value = String(value);
      input.dispatchEvent(new Event("change"));
      if (input.ariaInvalid === "true") throw new Error(input.closest(".field").textContent);
    },
    trial() {
      document.querySelector('.strip [aria-label="Reset"]').click();
      carom.world.step(Math.round(carom.world.about().lab.stopAt / carom.world.settings().dt));
      named("Keep trial").click();
      return carom.world.warnings;
    },
    copy(tab, what) {
      show(tab);
      named(`Copy ${what}`).click();
      return copied;
    },
  };
}

const withoutUnits = (row) =>
  Object.fromEntries(
    Object.entries(row).map(([heading, cell]) => [heading.replace(/ \(.*\)$/, ""), cell === "" ? Number.NaN : cell]),
  );

function labOn(page) {
  const copy = async (tab, what) =>
    parse(await page.evaluate((both) => student.copy(...both), [tab, what]), "\t").map(withoutUnits);
  const lab = {
    page,
    type: (label, value) => page.evaluate((both) => student.type(...both), [label, value]),
    /** Types these values, runs until the lesson pauses, and gives the trial that is kept. */
    async trial(values = {}) {
      for (const [label, value] of Object.entries(values)) await lab.type(label, value);
      assert.deepEqual(await page.evaluate(() => student.trial()), []);
      return (await copy("trials", "the trials")).at(-1);
    },
    /** A trial for each value. Gives all that have been kept. */
    async vary(label, values) {
      for (const value of values) await lab.trial({ [label]: value });
      return copy("trials", "the trials");
    },
    /** The coefficients of the lesson's plot, and their uncertainties. */
    async fit() {
      const [a, b] = await copy("trials", "the fit");
      return { a: a.Value, b: b.Value, da: a.Uncertainty, db: b.Uncertainty };
    },
    passes: () => copy("measure", "the photogates"),
    graph: (number) => copy("measure", `graph ${number}`),
  };
  return lab;
}

/** A test of www/scenes/lab-<id>.json. */
export function lesson(id, law, check) {
  test(`${id}: ${law}`, async () => {
    opening ??= open({ after: (ending) => endings.push(ending) }, { reducedMotion: "reduce" });
    const page = await opening;
    const errors = [];
    page.removeAllListeners("pageerror");
    page.on("pageerror", (error) => errors.push(error.message));
    await page.evaluate(student);
    const scene = readFileSync(new URL(`../../www/scenes/lab-${id}.json`, import.meta.url), "utf8");
    await page.evaluate((scene) => student.begin(scene), scene);
    // The lab drops a key that it cannot read, and a lesson must have none.
    const [written, taken] = [JSON.parse(scene).lab, await page.evaluate(() => carom.world.about().lab)];
    for (const key of ["inputs", "readings", "hidden"]) assert.deepEqual(taken[key], written[key]);
    assert.deepEqual(taken.graphs, written.graphs);
    assert.equal(await page.locator(".lab-inputs input").count(), written.inputs.length);
    tested.push(id);
    await check(labOn(page));
    assert.deepEqual(errors, []);
  });
}

/** `tolerance` is a share of `expected`, or of `scale` where that is zero. */
export function close(actual, expected, tolerance, scale = expected) {
  const message = `${actual} is not within ${tolerance} × ${scale} of ${expected}`;
  assert.ok(Math.abs(actual - expected) <= tolerance * Math.abs(scale), message);
}
