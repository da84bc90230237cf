// How Carom's time and memory grow with the number of balls.

import { load } from "./engines/carom.mjs";
import { mean, Run } from "./race.mjs";

/** Measures a workload at a hundredth and a tenth of `most` balls, and at all of them. */
export async function scaling(workload, most, seed) {
  const results = [];
  for (const count of [100, 10, 1].map((divisor) => Math.ceil(most / divisor))) {
    // Memory never shrinks, so each size needs an instance of its own.
    const engine = await load();
    const empty = engine.bytes();
    const run = await Run.start(engine, { ...workload, count }, seed);
    // A small world needs more steps before the engine's hot code has been compiled with care.
    await run.advance(workload.warmup * Math.sqrt(most / count));
    const ms = mean(await run.advance(workload.steps));
    results.push({ count, ms, nsPerBall: (1e6 * ms) / count, bytesPerBall: (engine.bytes() - empty) / count });
    run.world.free();
  }
  return results;
}
