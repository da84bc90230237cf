// The scenes that are timed. Only like materials ever touch, so engines' rules for mixing materials play no part.
//
// A workload runs `warmup` steps, is timed for `steps`, and has its quality measured at step `end` if that is later.
// `make(count, random)` returns its scene, and optionally `arrivals()`: balls that replace the oldest before a step.
// `attracts`, `rods`, `rolling` and `bodies` say what an engine needs for it. One with `oddments` is raced as in
// oddments.mjs.

import { separation } from "./quality.mjs";
import { crates, curtain, drum } from "./rigid.mjs";
import { EARTH, scene, times } from "./scenery.mjs";

const ELASTIC = { restitution: 1, friction: 0 };
const GRAVEL = { restitution: 0.2, friction: 0.3 };
const GLASS = { restitution: 0.8, friction: 0.1 };
const [SMALLEST, LARGEST] = [0.2, 0.3];
/** The spacing at which such balls cover 30% of the plane, and one at which they all but touch. */
const [LOOSE, TIGHT] = [0.815, 0.65];

/** Marsaglia's xorshift32, as a function that draws from a range. */
export function seeded(seed) {
  let state = Math.imul(seed, 0x9e3779b1) || 1;
  return (low, high) => {
    state ^= state << 13;
    state ^= state >>> 17;
    state ^= state << 5;
    return low + ((high - low) * (state >>> 0)) / 2 ** 32;
  };
}

/** A ball somewhere inside each square of a grid, row by row from the height `floor`. */
function scatter(count, random, { columns, spacing, material, speed = 0, floor = 0 }) {
  const within = (square) => square * spacing + random(LARGEST, spacing - LARGEST);
  return times(count, (index) => ({
    position: [within(index % columns), floor + within(Math.floor(index / columns))],
    velocity: [random(-speed, speed), random(-speed, speed)],
    radius: random(SMALLEST, LARGEST),
    ...material,
  }));
}

function gas(count, random, spacing = LOOSE) {
  const columns = Math.ceil(Math.sqrt(count));
  const balls = scatter(count, random, { columns, spacing, material: ELASTIC, speed: 5 });
  return { scene: scene([columns * spacing, columns * spacing], { balls }) };
}

const fallingGas = (count, random) => ({ scene: { ...gas(count, random).scene, gravity: EARTH } });

function pile(material, rows) {
  return (count, random) => {
    const columns = Math.ceil(count / rows);
    const balls = scatter(count, random, { columns, spacing: TIGHT, material });
    return { scene: scene([columns * TIGHT, 2 * rows * TIGHT], { gravity: EARTH, balls }) };
  };
}

/** A pile in which each ball of every other row is joined by a rod to the one above it. */
function dumbbells(count, random) {
  const rows = 50;
  const columns = Math.ceil(count / rows);
  const { scene } = pile(GRAVEL, rows)(count, random);
  const rods = times(Math.max(0, count - columns), (a) => ({ a, b: a + columns }))
    .filter(({ a }) => Math.floor(a / columns) % 2 === 0)
    .map(({ a, b }) => ({ a, b, length: separation(scene.balls[a], scene.balls[b]) }));
  return { scene: { ...scene, rods } };
}

/** A pile that rolling resistance brings to rest, and above it one ball that bounces for ever on a wall. */
function pileUnderBouncer(count, random) {
  const { scene } = pile({ ...GRAVEL, rolling: 0.05 }, 50)(count, random);
  const [width, height] = scene.bounds.max;
  const [x, y] = [width / 2, height - 10];
  const bouncer = { position: [x, y + 5], radius: 0.25, ...ELASTIC };
  const walls = [{ from: [x - LARGEST, y], to: [x + LARGEST, y], ...ELASTIC }];
  return { scene: { ...scene, balls: [...scene.balls, bouncer], walls } };
}

/** Radii from 1 to 50 times the smallest, with each doubling of size covering as much area as the last. */
function mixedSizes(count, random) {
  const [unit, ratio] = [0.1, 50];
  const radii = times(count, (index) => unit / Math.sqrt(ratio ** -2 + ((1 - ratio ** -2) * index) / count));
  const width = Math.sqrt(radii.reduce((area, radius) => area + Math.PI * radius ** 2, 0) / 0.3);
  const cursor = { x: 0, y: 0, top: 0 };
  const balls = radii.map((radius) => {
    const square = 3.2 * radius;
    if (cursor.x + square > width) Object.assign(cursor, { x: 0, y: cursor.top });
    const position = [cursor.x + square / 2, cursor.y + square / 2];
    cursor.x += square;
    cursor.top = Math.max(cursor.top, cursor.y + square);
    // Equal energies, so that the gas is steady from the start.
    const speed = (5 * unit) / radius;
    return { position, velocity: [random(-speed, speed), random(-speed, speed)], radius, ...ELASTIC };
  });
  return { scene: scene([width, cursor.top], { balls }) };
}

/** Balls fall through ten staggered rows of pegs into bins. */
function galton(count, random) {
  const [rows, gap, binHeight] = [10, 3 * TIGHT, 25];
  const across = Math.ceil(count / 90);
  const material = { restitution: 0.5, friction: 0.2 };
  const pegs = times(rows * across, (index) => {
    const row = Math.floor(index / across);
    const position = [((index % across) + (row % 2 ? 0.25 : 0.75)) * gap, binHeight + (row + 1) * gap];
    return { position, radius: SMALLEST, pinned: true, ...material };
  });
  const walls = times(across - 1, (bin) => ({ from: [(bin + 1) * gap, 0], to: [(bin + 1) * gap, binHeight] }));
  const floor = binHeight + (rows + 1) * gap;
  const balls = scatter(count, random, { columns: 3 * across, spacing: TIGHT, material, floor });
  return { scene: scene([across * gap, floor + 32 * TIGHT], { gravity: EARTH, balls: [...balls, ...pegs], walls }) };
}

/** A gas among short walls, one for every two balls, which lie along the sides of the balls' starting squares. */
function maze(count, random) {
  const spacing = 1;
  const { scene } = gas(count, random, spacing);
  const walls = times(Math.floor(count / 2), (index) => {
    const [x, y] = scene.balls[2 * index].position.map((value) => spacing * Math.floor(value / spacing));
    return { from: [x, y], to: random(0, 1) < 0.5 ? [x + spacing, y] : [x, y + spacing] };
  });
  return { scene: { ...scene, walls } };
}

/** A falling curtain, in which each ball lives for two seconds. */
function stream(count, random) {
  const [lifetime, speed] = [120, 10];
  // A place on the top row is clear again after this many steps.
  const turns = 5;
  const each = Math.ceil(count / lifetime);
  let step = 0;
  const arrival = (index) => ({
    position: [(index * turns + (step % turns) + 0.5) * TIGHT, 44],
    velocity: [random(-1, 1), -speed],
    radius: random(SMALLEST, LARGEST),
    ...GLASS,
  });
  const arrivals = () => {
    step += 1;
    return times(each, arrival);
  };
  return { scene: scene([each * turns * TIGHT, 45], { gravity: EARTH, balls: arrivals() }), arrivals };
}

/** A Kuzmin disc of unit mass and scale length, cut at ten of those, on circular orbits. */
function galaxy(count, random) {
  const enclosed = 1 - 1 / Math.hypot(1, 10);
  const balls = times(count, () => {
    const hypotenuse = 1 / (1 - random(0, enclosed));
    const [distance, angle] = [Math.sqrt(hypotenuse ** 2 - 1), random(0, 2 * Math.PI)];
    const [x, y] = [distance * Math.cos(angle), distance * Math.sin(angle)];
    const rate = 1 / Math.sqrt(enclosed * hypotenuse ** 3);
    return { position: [x, y], velocity: [-rate * y, rate * x], radius: 0.005, mass: 1 / count };
  });
  return { scene: { version: 1, dt: 1 / 60, collisions: "none", attraction: { G: 1, softening: 0.05 }, balls } };
}

const usual = { count: 10_000, warmup: 60, steps: 120 };
const bigGas = { make: gas, count: 100_000, warmup: 20, steps: 20 };
const settling = { ...usual, make: pile(GRAVEL, 50), end: 600 };

export const WORKLOADS = {
  gas: { ...usual, title: "Elastic gas", make: gas, end: 600 },
  "big-gas": { ...bigGas, title: "Big elastic gas" },
  "falling-gas": { ...bigGas, title: "Big gas under gravity", make: fallingGas },
  "fallen-gas": { ...bigGas, title: "The same, as it packs into a layer", make: fallingGas, warmup: 140 },
  pile: { ...settling, title: "Settling pile" },
  galaxy: { title: "Galaxy", make: galaxy, attracts: true, count: 100_000, warmup: 3, steps: 10 },
  mixed: { ...usual, title: "Gas of sizes 1 to 50", make: mixedSizes },
  bouncy: { ...usual, title: "Bouncy pile", make: pile(GLASS, 50), end: 600 },
  galton: { ...usual, title: "Galton board", make: galton, warmup: 120 },
  walls: { ...usual, title: "Gas among walls", make: maze },
  stream: { ...usual, title: "Stream", make: stream, warmup: 130 },
  sleeping: { ...usual, title: "Sleeping pile", make: pile(GRAVEL, 20), warmup: 900, sleep: true },
  "sleeping-pile": {
    ...usual,
    title: "Sleeping pile under a bouncing ball",
    make: pileUnderBouncer,
    warmup: 900,
    steps: 1000,
    sleep: true,
    rolling: true,
  },
  "small-pile": { ...settling, title: "Small pile", count: 300 },
  dumbbells: { ...settling, title: "Pile of dumbbells", make: dumbbells, count: 2000, rods: true },
  crates: { title: "Settling crates", make: crates, bodies: true, count: 5000, warmup: 60, steps: 180 },
  drum: { title: "Crates in a turning drum", make: drum, bodies: true, count: 2000, warmup: 120, steps: 300 },
  curtain: { title: "Curtain of chains", make: curtain, bodies: true, count: 4000, warmup: 60, steps: 180 },
  "gas-with-oddments": { ...bigGas, title: "Big gas with far oddments", oddments: true },
  "pile-with-oddments": { ...settling, title: "Pile with far oddments", count: 3000, oddments: true },
};
