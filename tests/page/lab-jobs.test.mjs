// Three jobs done with the inspector alone, each to a spreadsheet, with the exported numbers checked against formulas.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, button } from "./kit.mjs";
import {
  copied,
  downloaded,
  field,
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

test("a teacher sends a collision, and a student tables five masses", async (t) => {
  const teacher = await openLab(t, labScene("collisions"));
  const [u1, u2, m2, e] = [2.5, -0.75, 1.5, 0.6];
  await type(teacher, "Mass", "3");
  await type(teacher, "Velocity x", "2,5");
  await type(teacher, "Restitution", "6e-1");
  await select(teacher, "Part to inspect", "B");
  await type(teacher, "Mass", "1.5");
  await type(teacher, "Velocity x", "−0,75");
  await select(teacher, "Part to inspect", "A");
  await showTab(teacher, "Lesson");
  await teacher.getByLabel("Note for the link").fill("Try <b>five</b> masses.");
  await showTab(teacher, "Measure");

  const page = await sendLink(t, teacher);
  assert.ok(await page.getByText("Try <b>five</b> masses.").first().isVisible());
  assert.equal(await field(page, "Mass").inputValue(), "3");
  await runFor(page, 1.2);
  const totals = await page
    .getByRole("row", { name: /^Total/ })
    .getByRole("cell")
    .allTextContents();
  assert.deepEqual(totals.slice(2), ["6.375", "6.375", "9.797", "6.417"]);
  const [impact] = await copied(page, "the impacts");
  assertNear(impact["Time (s)"], (3 - 0.6) / (u1 - u2), 1e-12);

  const masses = [0.5, 1, 2, 4, 8];
  for (const mass of masses) {
    await type(page, "Mass", mass);
    await runFor(page, 1);
    await press(page, "Keep trial");
  }
  await showTab(page, "Trials");
  const rows = await copied(page, "the trials");
  assert.deepEqual(
    rows.map((row) => row["A mass (kg)"]),
    masses,
  );
  masses.forEach((m1, index) => {
    const [row, momentum, energy] = [rows[index], m1 * u1 + m2 * u2, (m1 * u1 ** 2 + m2 * u2 ** 2) / 2];
    const lost = (((m1 * m2) / (m1 + m2)) * (1 - e ** 2) * (u1 - u2) ** 2) / 2;
    assertNear(
      [row["Total momentum x before (kg m/s)"], row["Total momentum x after (kg m/s)"]],
      [momentum, momentum],
      1e-12,
    );
    assertNear(
      [row["Total kinetic energy before (J)"], row["Total kinetic energy after (J)"]],
      [energy, energy - lost],
      1e-12,
    );
    assertNear(row["B velocity x after (m/s)"], (momentum + m1 * e * (u1 - u2)) / (m1 + m2), 1e-12);
  });
});

test("a student finds the restitution from the peaks, and then the terminal speed", async (t) => {
  const page = await openLab(t, labScene("bounce"));
  const [g, e, mass, drag] = [9.81, 0.8, 0.5, 8];
  assert.equal(await field(page, "Position y").inputValue(), "2");
  await runFor(page, 3.5);

  const peaks = parse(await downloaded(page, "the peaks"));
  assertNear(
    peaks.map((peak) => peak["Height (m)"]),
    [0, 1, 2, 3, 4].map((bounces) => 2 * e ** (2 * bounces)),
    1e-9,
  );
  assertNear(Math.sqrt(peaks[1]["Ratio to the last"]), e, 1e-9);
  const heights = await copied(page, "graph 1");
  assertNear(heights[50]["Ball height (m)"], 2 - (g * 0.5 ** 2) / 2, 1e-12);
  const energies = await copied(page, "graph 2");
  for (const row of energies) {
    assertNear(row["Kinetic energy (J)"] + row["Gravity energy (J)"] + row["Lost energy (J)"], mass * g * 2, 1e-9);
  }
  assertNear(energies[100]["Lost energy (J)"], (1 - e ** 2) * mass * g * 2, 1e-9);

  await select(page, "Part to inspect", "World");
  await type(page, "Linear drag", drag);
  await select(page, "Quantity of graph 1", "Speed");
  await runFor(page, 1.6);
  for (const row of await copied(page, "graph 1")) {
    assertNear(row["Ball speed (m/s)"], (g / drag) * (1 - Math.exp(-drag * row["Time (s)"])), 1e-9);
  }
  assert.match(
    await page.getByRole("slider", { name: "Speed against time" }).getAttribute("aria-valuetext"),
    /Ball 1\.226/,
  );
  await press(page, "Keep trial");
  await showTab(page, "Trials");
  const [trial] = await copied(page, "the trials");
  assertNear(trial["Top speed (m/s)"], g / drag, 1e-5);
});

test("a student finds that T² goes as a³", async (t) => {
  const page = await openLab(t, labScene("kepler"));
  const [gm, speed, distances] = [100, 4.5, [2, 3, 4, 5]];
  const axisFrom = (distance) => 1 / (2 / distance - speed ** 2 / gm);
  const periodOf = (axis) => 2 * Math.PI * Math.sqrt(axis ** 3 / gm);
  for (const distance of distances) {
    await type(page, "Position x", distance);
    await runFor(page, periodOf(axisFrom(distance)) + 0.2);
    await button(page, "Keep trial").click();
  }
  assert.match(await page.getByRole("definition").nth(1).textContent(), /^5\.063 m$/);
  await showTab(page, "Trials");
  const rows = parse(await downloaded(page, "the trials"));
  assert.deepEqual(
    rows.map((row) => row["Planet position x (m)"]),
    distances,
  );
  distances.forEach((distance, index) => {
    const [row, axis] = [rows[index], axisFrom(distance)];
    const period = periodOf(axis);
    assertNear(row["Semi-major axis (m)"] / axis, 1, 1e-4);
    assertNear(row.Eccentricity, Math.abs((distance * speed ** 2) / gm - 1), 1e-4);
    assertNear([row["Period (s)"] / period, row["Timed period (s)"] / period], [1, 1], 1e-4);
    assertNear(row["T^2 (s^2)"] / row["a^3 (m^3)"] / ((4 * Math.PI ** 2) / gm), 1, 3e-4);
  });
});
