// Each lesson's own readings give the textbook's law.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { test } from "node:test";
import { close, G, lesson, radians, tested } from "./kit.mjs";

lesson("free-fall", "h = ½gt² and v = gt whatever the mass, within 0.01%", async (lab) => {
  const rows = await lab.vary("Height", [0.5, 1, 2, 4.5]);
  for (const { Speed, Time } of rows) close(Speed, G * Time, 1e-4);
  close((await lab.fit()).a, G / 2, 1e-4);
  close((await lab.trial({ Mass: 30 })).Time, rows[3].Time, 1e-4);
});

lesson("projectile", "R = v²·sin 2θ/g, within 0.01%", async (lab) => {
  await lab.type("Speed", 9);
  for (const row of await lab.vary("Angle", [15, 45, 75])) {
    close(row.Range, (81 * Math.sin(radians(2 * row.Angle))) / G, 1e-4);
    close(row["Time of flight"], (18 * Math.sin(radians(row.Angle))) / G, 1e-4);
    close(row["Greatest height"], (9 * Math.sin(radians(row.Angle))) ** 2 / (2 * G), 1e-4);
  }
});

lesson("coffee-filters", "the drag levels off at the weight, and the speed at √(mg/c), within 0.1%", async (lab) => {
  for (const { Mass, Drag } of await lab.vary("Mass", [0.001, 0.003, 0.005])) close(Drag, Mass * G, 1e-3);
  const { a, b } = await lab.fit();
  close(a, Math.sqrt(G / 0.01), 1e-3);
  close(b, 0.5, 1e-3);
});

lesson("bounce", "a rebound is e² of the drop, and a fall in air levels off at g/k, within 0.01%", async (lab) => {
  await lab.vary("Height", [0.5, 1, 2.5]);
  close((await lab.fit()).a, 0.8 ** 2, 1e-4);
  close((await lab.trial({ Drag: 8 }))["Speed at the floor"], G / 8, 1e-4);
});

lesson("second-law", "the slope of force against acceleration is the mass, within 0.01%", async (lab) => {
  await lab.vary("Force", [0.5, 2, 6]);
  close((await lab.fit()).a, 0.5, 1e-4);
  const { Acceleration, Time } = await lab.trial({ Mass: 4 });
  close(Acceleration, 6 / 4, 1e-4);
  close(Time, Math.sqrt(2 / 1.5), 1e-4);
});

lesson("friction", "the block starts at a pull of 0.5·N, and slides at 0.3·N, within 1%", async (lab) => {
  for (const row of await lab.vary("Mass", [1, 2.5, 4])) {
    close(row["Normal force"], row.Mass * G, 1e-3);
    close(row["Pull to start"], 0.5 * row.Mass * G, 0.01);
    close(row["Pull while sliding"], 0.3 * row.Mass * G, 0.01);
  }
  close((await lab.fit()).a, 0.5, 0.01);
});

lesson("slope", "a = g·(sin θ − μ·cos θ), or none below tan θ = μ, within 0.1% of g", async (lab) => {
  await lab.type("Mass", 5);
  for (const { Angle, Acceleration } of await lab.vary("Angle", [10, 13, 30, 55])) {
    close(Acceleration, Math.max(0, G * (Math.sin(radians(Angle)) - 0.2 * Math.cos(radians(Angle)))), 1e-3, G);
  }
});

lesson("atwood", "a = g·(m₁ − m₂)/(m₁ + m₂) and T = m₂·(g + a), within 0.1%", async (lab) => {
  for (const row of await lab.vary("Left mass", [0.5, 1.2, 2, 3])) {
    close(row.Acceleration, (G * (row["Left mass"] - 1)) / (row["Left mass"] + 1), 1e-3);
  }
  const { a, b } = await lab.fit();
  close(a, 1, 1e-3);
  close(b, G, 1e-3);
});

lesson(
  "hooke",
  "noisy readings give the hidden k within 3%, and within three of the fit's uncertainties",
  async (lab) => {
    const rows = await lab.vary("Mass", [0.5, 1, 2, 3, 4, 5]);
    for (const { Mass, Tension } of rows) close(Tension, Mass * G, 0.04);
    const { a, da } = await lab.fit();
    close(a, 42, 0.03);
    assert.ok(da > 0.05 && Math.abs(a - 42) < 3 * da, `${a} ± ${da}`);
  },
);

lesson("circular-motion", "F = mv²/r, within 0.1%", async (lab) => {
  await lab.type("Radius", 2);
  await lab.vary("Speed", [1, 2, 4]);
  close((await lab.fit()).a, 0.5 / 2, 1e-3);
  const row = await lab.trial({ Radius: 1, Mass: 3 });
  close(row.Tension, 48, 1e-3);
  close(row.Acceleration, 16, 1e-3);
});

lesson("buoyancy", "the block loses the weight of the liquid that it displaces, within 0.1%", async (lab) => {
  for (const row of await lab.vary("Width", [0.1, 0.3, 0.6])) {
    close(row["Tension in air"], row.Mass * G, 1e-3);
    close(row["Tension in air"] - row["Tension in the liquid"], 10 * row.Width * 0.2 * G, 1e-3);
  }
  close((await lab.fit()).a, 10 * 0.2 * G, 1e-3);
  close((await lab.trial({ Mass: 6, "Liquid density": 25 })).Buoyancy, 25 * 0.6 * 0.2 * G, 1e-3);
  assert.equal((await lab.trial({ Mass: 1.5 }))["Tension in the liquid"], 0);
});

lesson("loop", "v² = 2g·(h − 2r) at the top, where the push ends at h = 2.5r, within 0.5%", async (lab) => {
  for (const row of await lab.vary("Height", [2.7, 3.5, 5])) {
    close(row["Speed at the top"], Math.sqrt(2 * G * (row.Height - 2)), 5e-3);
  }
  const { a, b } = await lab.fit();
  close(-b / a, 2.5, 5e-3);
});

lesson("collisions", "momentum is kept, and ½μ·(1 − e²)·u² of energy is lost, to nine digits", async (lab) => {
  await lab.type("Restitution", 0.6);
  for (const row of await lab.vary("Mass of A", [0.5, 2, 8])) {
    const mass = row["Mass of A"];
    for (const when of ["before", "after"]) close(row[`Momentum ${when}`], 1.5 * mass - 0.5, 1e-9);
    close(row["Energy before"] - row["Energy after"], 0.5 * (mass / (mass + 1)) * (1 - 0.36) * 4, 1e-9);
  }
});

lesson("impulse", "the area under the force is −2mv at any stiffness, and its peak v·√(km), within 1%", async (lab) => {
  for (const row of await lab.vary("Stiffness", [30, 120, 480])) {
    close(row["Area under the force"], row["Change of momentum"], 1e-6);
    close(row["Area under the force"], -4, 0.01);
    close(row["Greatest force"], 2 * Math.sqrt(row.Stiffness), 0.01);
  }
  close((await lab.trial({ Speed: 4 }))["Area under the force"], -8, 0.01);
});

lesson("ballistic-pendulum", "v = (1 + M/m)·√(2gh) gives the hidden speed, within 0.5%", async (lab) => {
  for (const row of await lab.vary("Mass of the block", [1, 2, 4])) {
    close((1 + row["Mass of the block"] / 0.02) * Math.sqrt(2 * G * row.Rise), 140, 5e-3);
  }
});

lesson("torques", "T·1 m = mg·d, and the pivot carries all the rest, within 0.1%", async (lab) => {
  for (const row of await lab.vary("Distance", [0.5, 1, 2]))
    close(row["Force at the pivot"], 3 * G + row.Tension, 1e-3);
  close((await lab.fit()).a, 2 * G, 1e-3);
  close((await lab.trial({ Mass: 5 })).Tension, 5 * G * 2, 1e-3);
});

lesson("rolling-race", "a = g·sin θ/(1 + I/mr²) whatever the mass, within 0.1%", async (lab) => {
  const slant = Math.hypot(1, 0.2);
  await lab.type("Mass", 7);
  for (const { Inertia, Acceleration, Time } of await lab.vary("Inertia", [0.2, 0.4, 1])) {
    const expected = (G * 0.2) / slant / (1 + Inertia);
    close(Acceleration, expected, 1e-3);
    close(Time, Math.sqrt((2 * 5 * slant) / expected), 1e-3);
  }
  const times = Object.fromEntries((await lab.passes()).map(({ Thing, Time }) => [Thing, Time]));
  close(times.Hoop, times.Yours, 1e-3);
  close(times.Disc, times.Yours * Math.sqrt(1.5 / 2), 1e-3);
});

lesson("skater", "angular momentum is kept, so the spin goes as 1/r², within 0.5%", async (lab) => {
  for (const row of await lab.vary("Final span", [1.6, 1.2, 0.8])) close(row["Angular momentum"], 6, 5e-3);
  const { a, b } = await lab.fit();
  close(a, 6, 5e-3);
  close(b, -2, 5e-3);
});

lesson("pendulum", "T = 2π·√(L/g) whatever the mass, and 7.3% longer at 60°, within 0.1%", async (lab) => {
  await lab.type("Angle", 3);
  await lab.vary("Length", [0.25, 0.5, 1, 2]);
  close((await lab.fit()).a, (2 * Math.PI) / Math.sqrt(G), 1e-3);
  // 2K(sin 30°)/π, with K the complete elliptic integral.
  close((await lab.trial({ Angle: 60, Mass: 9 })).Period, 1.073182 * 2 * Math.PI * Math.sqrt(2 / G), 1e-3);
});

lesson("spring", "T = 2π·√(m/k) whatever the amplitude, within 0.1%", async (lab) => {
  await lab.vary("Mass", [0.5, 1, 4]);
  close((await lab.fit()).a, (2 * Math.PI) / Math.sqrt(20), 1e-3);
  const row = await lab.trial({ Stiffness: 36, Amplitude: 1.2 });
  close(row.Period, (2 * Math.PI) / 3, 1e-3);
  close(row["Top speed"], 3.6, 1e-3);
});

lesson("resonance", "the amplitude is that of a damped oscillator that is shaken, within 1%", async (lab) => {
  for (const { Period, Amplitude } of await lab.vary("Period", [0.6, 0.9, 1, 1.1, 2])) {
    const rate = (2 * Math.PI) / Period;
    close(Amplitude, (0.05 * Math.hypot(40, rate)) / Math.hypot(40 - rate ** 2, rate), 0.01);
  }
});

lesson("waves", "a wave's speed is √(F/μ), within 1%", async (lab) => {
  for (const { Pull, Period } of await lab.vary("Pull", [3, 6, 12])) close(8 / Period, Math.sqrt(Pull / 0.3), 0.01);
  close((await lab.fit()).b, -0.5, 0.01);
});

lesson("kepler", "T = 2π·√(a³/GM), within 0.05%", async (lab) => {
  await lab.vary("Distance", [2, 3, 4, 5]);
  const { a, b } = await lab.fit();
  close(a, (2 * Math.PI) / 10, 5e-4);
  close(b, 1.5, 5e-4);
});

lesson("escape", "the energy is zero at √(2GM/r), and below that the probe turns back, within 0.1%", async (lab) => {
  for (const { Speed, Farthest } of await lab.vary("Speed", [2, 3, 3.5])) close(Farthest, 16 / (16 - Speed ** 2), 1e-3);
  assert.ok((await lab.trial({ Speed: 4.2 })).Farthest > 15);
  const { a, b } = await lab.fit();
  close(Math.sqrt(-b / a), 4, 1e-3);
});

/** The area that is free to 200 discs of this radius: van der Waals's b is twice their own. */
const free = (area, radius) => area - 400 * Math.PI * radius ** 2;

lesson("boyle", "P·(A − b) = N·kT within 5%, where b is under 5% of A", async (lab) => {
  await lab.vary("Piston", [2, 3, 6]);
  for (const row of await lab.vary("Temperature kT", [0.5])) {
    close(row.Area, 3 * row.Piston, 1e-9);
    close(row.Pressure * free(row.Area, 0.015), 200 * row["Temperature kT"], 0.05);
  }
});

lesson("maxwell", "the mean speed settles at √(π·kT/2m) within 1%, and the histogram passes a χ² test", async (lab) => {
  for (const row of await lab.vary("Temperature kT", [0.02, 0.08])) {
    close(row["Mean speed"], Math.sqrt((Math.PI * row["Temperature kT"]) / 0.02), 0.01);
    close(row["RMS speed"], Math.sqrt((2 * row["Temperature kT"]) / 0.01), 1e-6);
  }
  const bins = (await lab.graph(1)).filter(({ Maxwell }) => Maxwell >= 5);
  const squares = bins.reduce((sum, { Balls, Maxwell }) => sum + (Balls - Maxwell) ** 2 / Maxwell, 0);
  assert.ok(squares < bins.length + 4 * Math.sqrt(2 * bins.length), `χ² is ${squares} over ${bins.length} bins`);
});

lesson("piston", "T·(A − b) is constant, as γ = 2 in a plane, within 5%", async (lab) => {
  for (const row of await lab.vary("Piston velocity", [0.1, -0.15, -0.3])) {
    close(row["Temperature kT"] * free(row.Area, 0.02), 0.18 * free(15, 0.02), 0.05);
  }
});

lesson("coulomb", "F = k·q₁·q₂/r², within 0.1%", async (lab) => {
  await lab.vary("Distance", [0.5, 1, 2]);
  const { a, b } = await lab.fit();
  close(a, 8.99e9 * 1e-5 * 5e-6, 1e-3);
  close(b, -2, 1e-3);
  close((await lab.trial({ "Charge of A": "3e-5" })).Force, (8.99e9 * 3e-5 * 5e-6) / 4, 1e-3);
});

lesson("rutherford", "tan(θ/2) = kqQ/(mv²b), within 2% of the angle", async (lab) => {
  for (const { Aim, Deflection } of await lab.vary("Aim", [0.02, 0.1, 0.4, 1])) {
    close(radians(Deflection), 2 * Math.atan((0.125 * 2 * 79) / (4 * 7 ** 2 * Aim)), 0.02);
  }
});

lesson("mass-spectrometer", "an ion lands at 2mv/qB, which weighs the hidden one, within 0.1%", async (lab) => {
  const rows = await lab.vary("Mass", [0.5, 2, 4]);
  for (const { Mass, Speed, Landing } of rows) {
    close(Speed, Math.sqrt((2 * 18) / Mass), 1e-3);
    close(Landing, (2 * Mass * Speed) / 4, 1e-3);
  }
  const { a, b } = await lab.fit();
  close(((rows[0]["Unknown landing"] - b) / a) ** 2, 2.7, 1e-3);
});

test("every lesson asks a question, has a test, and has its answer in the teachers' guide", () => {
  const folder = new URL("../../www/scenes/", import.meta.url);
  const guide = readFileSync(new URL("../../docs/teachers.md", import.meta.url), "utf8").toLowerCase();
  const files = readdirSync(folder).filter((file) => file.startsWith("lab-"));
  assert.deepEqual(tested.map((id) => `lab-${id}.json`).sort(), files.sort());
  for (const file of files) {
    const { name, note } = JSON.parse(readFileSync(new URL(file, folder), "utf8"));
    assert.ok(note.includes("?") && guide.includes(`| ${name.replace("Lab: ", "").toLowerCase()} |`), file);
  }
});
