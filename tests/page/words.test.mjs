// Without sight: only keys go in, and only what a screen reader is given comes out.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNear, frames, LAPTOP, METRES, open, PAGE, saved } from "./kit.mjs";
import { keys, PAUSED } from "./work-kit.mjs";

/** Presses Tab until a control with such a name has the focus. */
async function tabTo(page, name, key = "Tab") {
  const focused = () => document.activeElement.ariaLabel ?? document.activeElement.textContent;
  for (let presses = 0; presses < 150; presses++) {
    if (name.test(await page.evaluate(focused))) return;
    await page.keyboard.press(key);
  }
  assert.fail(`${key} never comes to ${name}`);
}

async function use(page, name, key) {
  await tabTo(page, name, key);
  await keys(page, "Enter");
}

async function enter(page, name, text, key) {
  await tabTo(page, name, key);
  await page.keyboard.type(text);
  await keys(page, "Enter");
}

const heard = (page) => page.locator(".narration[aria-live]").textContent();
const numbersIn = (text) => text.match(/−?\d+\.\d+/g).map((number) => Number(number.replace("−", "-")));
const parts = (page) => page.getByRole("list", { name: "Parts" }).locator("> li > details > summary").allTextContents();

async function describe(page) {
  await keys(page, "d");
  await page.getByRole("heading", { name: "Parts" }).waitFor();
}

test("the free-fall lesson gives g by keyboard and screen reader alone", async (t) => {
  const page = await open(t, PAUSED);
  await keys(page, "Shift+G");
  await enter(page, /^Search scenes/, "free fall");
  await use(page, /^Lab: free fall/);
  await page.getByText(/Find g from the plot/).waitFor();

  for (const height of [1, 2, 4]) {
    await enter(page, /^Height \(m\)/, String(height));
    await use(page, /^Play$/, "Shift+Tab");
    assert.equal(await heard(page), "Running.");
    await frames(page, 15, 10);
    const words = await heard(page);
    assert.match(
      words,
      /^Stopped\. After 1\.200 s: 1 impact\. At \S+ s, Ball crosses gate 1\. At \S+ s, Ball hits Wall 0\. Time/,
    );
    assertNear(numbersIn(words).slice(-2), [Math.sqrt((2 * height) / 9.81), Math.sqrt(2 * 9.81 * height)], 1e-3);
    await use(page, /^Keep trial$/);
    await page
      .getByRole("status")
      .getByText(/Kept as trial/)
      .waitFor();
  }

  await tabTo(page, /^Measure$/, "Shift+Tab");
  await keys(page, "ArrowRight");
  await page.getByRole("rowheader", { name: /^3/ }).waitFor();
  assertNear(numbersIn(await page.getByRole("definition").first().textContent())[0], 9.81 / 2, 1e-3);

  await keys(page, "ArrowRight", "ArrowRight", "ArrowRight");
  await enter(page, /^Your answers$/, "g is twice a");
  const report = page.waitForEvent("download");
  await use(page, /^Save report$/);
  assert.equal((await report).suggestedFilename(), "lab-free-fall.report.html");
});

test("every kind of part is listed with its values, and each can be changed", async (t) => {
  const scene = {
    ...METRES,
    balls: [
      { name: "Bob", position: [2, 3], radius: 0.2, mass: 2 },
      { position: [4, 3], radius: 0.2, pinned: true },
    ],
    springs: [{ a: 0, b: 1, stiffness: 5, length: 2 }],
    bodies: [{ position: [7, 3], shapes: [{ box: [1, 0.5] }] }],
    joints: [{ type: "hinge", a: { body: 0 }, at: [7, 3] }],
    walls: [{ from: [0, 1], to: [9, 1] }],
    emitters: [{ position: [9, 5], rate: 2, ball: { radius: 0.1 } }],
    regions: [{ min: [10, 0], max: [12, 2], magnetic: 3 }],
  };
  const page = await open(t, { scene });
  await describe(page);
  const listed = await parts(page);
  assert.deepEqual(
    listed.map((text) => /^\w+( \d)?/.exec(text)[0]),
    ["World", "Body 0", "Hinge 0", "Wall 0", "Region 0", "Emitter 0", "Bob", "Ball 1", "Spring 0"],
  );
  assert.match(listed[6], /^Bob ball, mass 2 kg, .*position x 2 m, position y 3 m$/);
  assert.match(listed[8], /holds Bob, Ball 1, stiffness 5 N\/m/);

  for (const [part, value] of [
    [/^Emitter/, /^Rate/],
    [/^Bob/, /^Mass/],
    [/^Spring/, /^Stiffness/],
  ]) {
    await use(page, part);
    await page.getByRole("textbox", { name: value }).waitFor();
    await enter(page, value, "7");
  }
  const { emitters, balls, springs } = await saved(page);
  assert.deepEqual([emitters[0].rate, balls[0].mass, springs[0].stiffness], [7, 7, 7]);
  assert.match((await parts(page))[6], /mass 7 kg/);
  await assertAccessible(page, LAPTOP);
  await keys(page, "Escape");
  const stage = await page.evaluate(() => document.activeElement.ariaDescribedByElements.at(-1).textContent);
  assert.equal(stage, "Press D for the scene in words.");
});

test("a crowd is listed a page at a time, and a lesson's secrets stay out", async (t) => {
  const balls = Array.from({ length: 30 }, (_, x) => ({ position: [x, 3], radius: 0.2, mass: 123 }));
  const page = await open(t, { scene: { balls, lab: { hidden: [{ of: "ball 29", key: "mass" }], locked: true } } });
  await describe(page);
  await use(page, /^Later parts$/);
  await page.getByText("These are 26 to 31 of 31.").waitFor();
  assert.deepEqual(
    (await parts(page)).slice(-2).map((text) => text.includes("123")),
    [true, false],
  );
  await use(page, /^Ball 28/);
  assert.ok(await page.getByRole("textbox", { name: /^Mass/ }).isDisabled());
});

test("a graph is given as a summary of its shape, and as a table", async (t) => {
  const graphs = ["vx", "vy", "y", "kinetic"].map((y) => ({ y, of: "ball 0" }));
  const ball = { name: "Shot", position: [0, 0], velocity: [3, 10], radius: 0.1, mass: 2 };
  const page = await open(t, { scene: { dt: 0.01, gravity: [0, -10], balls: [ball], lab: { open: true, graphs } } });
  const summaries = async (steps) => {
    await page.evaluate((steps) => carom.world.step(steps), steps);
    await frames(page);
    return page.locator(".words h4 + p").allTextContents();
  };
  await page.getByRole("tablist").waitFor();
  await describe(page);
  assert.deepEqual(await summaries(100), [
    "Shot stays at 3.000 m/s.",
    "Shot falls in a straight line from 10.000 m/s to 0.000 m/s.",
    "Shot rises from 0.000 m to 5.000 m, most steeply at 0.0100 s.",
    "Shot falls from 109.000 J to 9.000 J, most steeply at 0.0100 s.",
  ]);
  const arc =
    "Shot goes from 0.000 m to −2.200 m, and turns once. Its greatest is 5.000 m, at 1.000 s, and its least −2.200 m, at 2.200 s.";
  assert.equal((await summaries(120))[2], arc);

  const rows = await page.getByRole("group", { name: "Position y against time" }).getByRole("row").allInnerTexts();
  assert.equal(rows.length, 22);
  for (const [time, height] of rows.slice(1).map(numbersIn)) assertNear(height, 10 * time - 5 * time ** 2, 1e-3);

  await keys(page, "l");
  const plot = page.getByRole("slider", { name: "Position y against time" });
  assert.equal(await plot.evaluate((plot) => plot.ariaDescribedByElements[0].textContent), arc);
});

test("a histogram is summed up by its tallest bar", async (t) => {
  const page = await open(t, { url: `${PAGE}#scene=lab-maxwell`, ...PAUSED });
  await page.getByRole("tablist").waitFor();
  await describe(page);
  const [from, to] = numbersIn(await page.getByText(/^The tallest bar/).textContent());
  const speed = Math.hypot(...(await saved(page)).balls[0].velocity);
  assert.ok(
    from <= speed + 1e-3 && speed <= to + 1e-3,
    `every ball has ${speed}, and the bar is from ${from} to ${to}`,
  );
});
