// Times engines on one workload. They take turns, so that a change in the machine's speed falls on all alike.

import { escapees, forceError, kineticEnergy, observe, overlap, rmsSpeed, rodError } from "./quality.mjs";
import { bodyQuality } from "./rigid.mjs";
import { seeded } from "./workloads.mjs";

const TURNS = 10;

/** One engine's run of a workload. */
export class Run {
  static async start(engine, workload, seed) {
    const { scene, arrivals } = workload.make(workload.count, seeded(seed));
    const world = await engine.start(scene, { sleep: workload.sleep ?? false });
    return Object.assign(new Run(), {
      engine,
      workload,
      scene,
      arrivals,
      world,
      balls: new Map(scene.balls?.entries()),
    });
  }

  /** The milliseconds that each timed step took. */
  times = [];

  /** Takes steps, and returns how long each took, the adding and removing of balls included. */
  async advance(steps) {
    const times = [];
    while (times.length < steps) {
      const arrivals = this.arrivals?.() ?? [];
      const began = performance.now();
      for (const ball of arrivals) this.#admit(ball);
      await this.world.step();
      times.push(performance.now() - began);
    }
    return times;
  }

  #admit(ball) {
    if (this.balls.size >= this.workload.count) {
      const [oldest] = this.balls.keys();
      this.world.remove(oldest);
      this.balls.delete(oldest);
    }
    this.balls.set(this.world.add(ball), ball);
  }

  async quality() {
    const { scene } = this;
    if (scene.bodies) return bodyQuality(scene, this.world.poses());
    if (scene.attraction) return { forceError: await forceError(this.engine, scene) };
    const balls = await observe(this.world, [...this.balls.values()]);
    const motion = scene.gravity
      ? { rmsSpeed: rmsSpeed(balls) }
      : { energyKept: kineticEnergy(balls) / kineticEnergy(scene.balls) };
    const rods = scene.rods && { rodError: rodError(balls, scene.rods) };
    return { ...motion, ...rods, overlap: overlap(balls, scene.bounds), escapees: escapees(balls, scene.bounds) };
  }
}

export const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;

/** A result for each engine. Its `ratio` is its time over the first one's. */
export async function race(engines, workload, seed) {
  const { warmup, steps, end = 0 } = workload;
  const runs = [];
  for (const engine of engines) runs.push(await Run.start(engine, workload, seed));
  for (const run of runs) await run.advance(warmup);
  for (let turn = 0; turn < TURNS; turn++) {
    for (const run of runs) run.times.push(...(await run.advance(steps / TURNS)));
  }
  const results = [];
  for (const run of runs) {
    await run.advance(end - warmup - steps);
    const sorted = run.times.toSorted((a, b) => a - b);
    const ms = mean(sorted);
    const timing = { ms, ratio: ms / mean(runs[0].times), spike: sorted.at(-1) / sorted[sorted.length >> 1] };
    results.push({ engine: run.engine.title, ...timing, ...(await run.quality()) });
    run.world.free();
  }
  return results;
}
