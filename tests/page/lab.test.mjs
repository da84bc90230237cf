import assert from "node:assert/strict";
import { test } from "node:test";
import { assertAccessible, assertNear, button, frames, LAPTOP, open, PHONE, play, saved, time } from "./kit.mjs";
import {
  copied,
  downloaded,
  field,
  flip,
  labScene,
  openLab,
  parse,
  press,
  runFor,
  select,
  sendLink,
  showTab,
  type,
} from "./lab-kit.mjs";

const COLLISIONS = labScene("collisions");
const csv = async (page) => parse(await page.evaluate(() => carom.csv()));

test("carom.csv() has a row for each step, however the steps are taken, with the lab closed", async (t) => {
  const balls = Array.from({ length: 10 }, (_, index) => ({ position: [index, 0], velocity: [0, index], radius: 0.1 }));
  const page = await open(t, { scene: { gravity: [0, -10], balls } });
  await play(page, 5, 20);
  await page.evaluate(() => carom.pause());
  await page.evaluate(() => carom.world.step(7));
  const rows = await csv(page);
  assert.equal(await button(page, "Lab").getAttribute("aria-expanded"), "false");
  assert.deepEqual([Object.keys(rows[0])[0], rows.length], ["Time (s)", Math.round(60 * (await time(page))) + 1]);
  rows.forEach((row, step) => {
    const at = step / 60;
    assertNear(
      [row["Time (s)"], row["Ball 9 y (m)"], row["Ball 9 vy (m/s)"]],
      [at, 9 * at - 5 * at * at, 9 - 10 * at],
      1e-12,
    );
  });
  await press(page, "Reset");
  assert.equal((await csv(page)).length, 1);
});

test("a wrong value is explained beside its field and changes nothing", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await runFor(page, 0.3);
  const before = await saved(page);
  const reason = (label) =>
    field(page, label).evaluate((input) => document.getElementById(input.getAttribute("aria-describedby")).textContent);
  for (const [label, text, expected] of [
    ["Mass", "-2", /^Mass must be positive/],
    ["Mass", "", /must be a number/],
    ["Mass", "1,2,3", /must be a number/],
    ["Velocity x", "0x10", /must be a number/],
    ["Velocity x", "1e999", /too large/],
    ["Restitution", "1,2", /from 0 to 1/],
  ]) {
    await type(page, label, text);
    assert.match(await reason(label), expected);
    assert.deepEqual(await saved(page), before);
  }
  await page.keyboard.press("Escape");
  assert.deepEqual([await field(page, "Restitution").inputValue(), await reason("Restitution")], ["0.8", ""]);
});

test("Reset returns to the typed start, a value typed for now leaves it alone, and both can be undone", async (t) => {
  const page = await openLab(t, COLLISIONS);
  const mass = async () => (await saved(page)).balls[0].mass;
  await type(page, "Mass", "7");
  await runFor(page, 0.2);
  await page.getByRole("radio", { name: "Now" }).check();
  await frames(page);
  await type(page, "Mass", "9");
  assert.ok((await mass()) === 9 && (await time(page)) > 0);
  await press(page, "Reset");
  assert.equal(await mass(), 7);
  for (let undos = 0; undos < 3; undos++) await press(page, "Undo");
  await press(page, "Reset");
  assert.equal(await mass(), 2);
});

test("a wall is chosen on the stage and a spring from the list, and each is typed", async (t) => {
  const page = await openLab(t, {
    view: { min: [-4, -4], max: [4, 4] },
    balls: [
      { position: [-2, 2], radius: 0.2 },
      { position: [2, 2], radius: 0.2 },
    ],
    walls: [{ from: [-3, 0], to: [3, 0] }],
    springs: [{ a: 0, b: 1, stiffness: 5 }],
  });
  await page.locator("#stage").click();
  await frames(page);
  await type(page, "To y", "−1,5");
  await select(page, "Part to inspect", "Spring 0");
  await type(page, "Stiffness", "2e-3");
  const { balls, walls, springs } = await saved(page);
  assert.deepEqual([balls.length, walls[0].to, springs[0].stiffness], [2, [3, -1.5], 0.002]);
});

test("a name stays text in every export, and decimals may be commas", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await page.getByText("More properties").click();
  await type(page, "Name", "=1+1");
  await select(page, "Part to inspect", "B");
  await type(page, "Name", 'a;"b",c');
  await runFor(page, 1.5);
  assert.equal((await copied(page, "the impacts"))[0].First, "'=1+1");
  await showTab(page, "Export");
  await flip(page, "decimal comma");
  const [header, first] = (await downloaded(page, "the recording")).split("\n");
  assert.match(header, /^Time \(s\);'=1\+1 x \(m\);.*;"a;""b"",c x \(m\)";/);
  assert.match(first, /^0;"-1,8";0;"1,5";/);
  await page.evaluate(() => carom.world.setBall(0, { name: "Žal" }));
  assert.match(await downloaded(page, "the recording"), /^\ufeffTime \(s\);Žal x/);
  assert.match(await page.evaluate(() => carom.csv()), /\n0,-1\.8,0,1\.5,/);
});

test("play can pause at each impact", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await type(page, "Velocity x", 2.1);
  await flip(page, "Pause at each impact");
  await play(page, 20, 10);
  assertNear(await time(page), 0.93, 1e-12);
  assert.ok(await button(page, "Impact at 0.923 s").isVisible());
});

test("a graph's cursor reads values, and moves the timeline by pointer and by key", async (t) => {
  const page = await openLab(t, COLLISIONS);
  await runFor(page, 2);
  const graph = page.getByRole("slider", { name: "Momentum x against time" });
  const end = await time(page);
  await graph.hover({ position: { x: 100, y: 60 } });
  assert.match(await graph.getAttribute("aria-valuetext"), /^At 0\.\d+ s A 3\.000 B −0\.500 Total 2\.500/);
  assert.equal(await time(page), end);
  await graph.click({ position: { x: 100, y: 60 } });
  const sought = await time(page);
  assert.match(await graph.getAttribute("aria-valuetext"), new RegExp(`^At ${sought.toFixed(3)} s`));
  await page.keyboard.press("ArrowRight");
  assertNear(await time(page), sought + 0.01, 1e-12);
  await page.keyboard.press("End");
  await frames(page);
  assert.match(await graph.getAttribute("aria-valuetext"), /A 0\.600 B 1\.900 Total 2\.500/);
});

test("a link carries the choice, the graphs, the overlays and the pause", async (t) => {
  const page = await openLab(t, { ...COLLISIONS, lab: {} });
  await select(page, "Part to inspect", "B");
  await select(page, "Quantity of graph 1", "Velocity x");
  await select(page, "Horizontal axis of graph 1", "vs position x");
  await showTab(page, "Overlays");
  for (const name of ["Momentum arrows", "Strobe marks", "Ruler"]) await flip(page, name);
  await page.getByRole("button", { name: /^Ruler end 2, 2\.000 m/ }).press("Shift+ArrowRight");
  const { lab } = await saved(page);
  assert.deepEqual([lab.ball, lab.graphs[0].x, lab.momentum, lab.strobe, lab.paused], [1, "x", true, 0.2, true]);
  assert.ok(lab.ruler[1][0] > 1);

  const other = await sendLink(t, page);
  await frames(other, 5);
  assert.deepEqual([(await saved(other)).lab, await time(other)], [lab, 0]);
  assert.ok(await other.getByRole("switch", { name: "Ruler" }).isChecked());
});

test("a set-up that makes no sense, a ball that leaves and an empty world are all taken calmly", async (t) => {
  const lab = {
    ball: 99,
    part: { kind: "rod", id: 4 },
    graphs: [null, { y: "constructor" }, { y: "speeds" }, { y: "spin", x: "ay", of: "ball" }, 7],
    tab: 3,
    strobe: -1,
    ruler: [[0], 2],
    folded: "all",
  };
  const page = await openLab(t, { balls: [{ position: [0, 0], radius: 1, lifetime: 0.1 }], lab });
  assert.equal(await page.getByRole("combobox", { name: /^Quantity of/ }).count(), 4);
  await runFor(page, 0.3);
  await press(page, "Keep trial");
  const rows = await csv(page);
  assert.deepEqual([rows[1]["Ball 0 x (m)"], rows.at(-1)["Ball 0 x (m)"]], [0, ""]);
});

for (const [name, device] of Object.entries({ "a laptop": LAPTOP, "a phone": PHONE })) {
  test(`every tab is clean under axe on ${name}`, async (t) => {
    const scene = {
      ...COLLISIONS,
      attraction: { G: 2 },
      lab: {
        ...COLLISIONS.lab,
        ball: 1,
        strobe: 0.2,
        ruler: [
          [0, 1],
          [1, 1],
        ],
        graphs: [{ y: "speed", of: "ball" }, { y: "speeds" }],
      },
    };
    const page = await openLab(t, scene, device);
    await runFor(page, 3);
    await press(page, "Keep trial");
    await page.getByText("More properties").click();
    await type(page, "Mass", "heavy");
    for (const tab of ["Measure", "Trials", "Overlays", "Lesson", "Export"]) {
      await showTab(page, tab);
      await assertAccessible(page, device);
    }
  });
}
