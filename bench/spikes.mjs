// Carom's slowest step in scenes that strain a solver, beside an ordinary step of a big gas.
//
// A strain runs its `scene` for `steps`. `settingsAt(step)` gives any settings to change before a step.

import { load } from "./engines/carom.mjs";
import { mean } from "./race.mjs";
import { EARTH, scene } from "./scenery.mjs";
import { seeded } from "./workloads.mjs";

/** Runs repeat exactly, so the least of a step's times is the one that the machine disturbed least. */
const REPEATS = 2;

function smallStrains(seed) {
  const box = (size, more) => scene(size, { seed, gravity: EARTH, ...more });
  const cloth = { grid: { from: [5, 5], columns: 10, rows: 10, spacing: 0.25 }, ball: { radius: 0.1 }, links: {} };
  const snug = { position: [0.5, 8], velocity: [0.1, 0], radius: 0.5, restitution: 1, friction: 0 };
  const tap = { position: [3, 3.5], rate: 20, ball: { radius: [0.15, 0.25], speed: 3 } };
  const bed = {
    grid: { from: [0.13, 0.13], columns: 40, rows: 12, spacing: 0.23, jitter: 0.01 },
    ball: { radius: [0.08, 0.1] },
  };
  return [
    { title: "Cloth of rods", scene: box([16, 12], { fills: [cloth] }), steps: 200 },
    { title: "Ball as wide as its box", scene: box([1, 10], { balls: [snug] }), steps: 100 },
    { title: "Overfull box", scene: box([6, 4], { emitters: [tap] }), steps: 2300 },
    {
      title: "Shrinking box",
      scene: box([10, 6], { fills: [bed] }),
      steps: 176,
      settingsAt: (step) => ({ bounds: { max: [10 - 0.03 * step, 6] } }),
    },
  ];
}

/** The milliseconds that each step of a strain takes. */
function stepTimes(engine, { scene, steps, settingsAt }) {
  const times = new Array(steps).fill(Number.POSITIVE_INFINITY);
  for (let repeat = 0; repeat < REPEATS; repeat++) {
    const world = engine.start(scene);
    for (let step = 0; step < steps; step++) {
      const settings = settingsAt?.(step);
      if (settings) world.setSettings(settings);
      const began = performance.now();
      world.step();
      times[step] = Math.min(times[step], performance.now() - began);
    }
    world.free();
  }
  return times;
}

/** The mean step of the workload `gas`, and a result for each strain. The last is that gas, with gravity switched on. */
export async function spikes(gas, seed) {
  const engine = await load();
  const { scene } = gas.make(gas.count, seeded(seed));
  const gasMs = mean(stepTimes(engine, { scene, steps: gas.warmup + gas.steps }).slice(gas.warmup));
  const falling = {
    title: "The gas, with gravity on",
    scene,
    steps: gas.warmup + 120,
    // Its first steps, which sort the balls and grow the memory, are no spike of gravity's making.
    untimed: gas.warmup,
    settingsAt: (step) => step === gas.warmup && { gravity: EARTH },
  };
  const results = [...smallStrains(seed), falling].map(({ title, untimed = 0, ...strain }) => {
    const times = stepTimes(engine, strain);
    const slowest = Math.max(...times.slice(untimed));
    return { scene: title, slowest, step: times.indexOf(slowest) + 1, overGas: slowest / gasMs };
  });
  return { gasMs, results };
}
