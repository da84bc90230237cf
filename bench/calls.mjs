// What it costs to read, write and push every ball of a world from JavaScript.

import { EARTH, scene } from "./scenery.mjs";

/** Long enough for the pile to fall asleep. */
const SETTLING_STEPS = 1500;

/** A pile of `count` dead balls, about ten deep. */
export function pile(count) {
  const columns = Math.ceil(count / 10);
  const grid = { from: [0.15, 0.15], columns, rows: 10, spacing: 0.25, jitter: 0.02 };
  return scene([0.25 * columns + 0.1, 5], { gravity: EARTH, fills: [{ grid, ball: { radius: 0.1, restitution: 0 } }] });
}

/**
 * The median milliseconds of each call, on the world that `fresh` gives before each round. It names nothing outside
 * itself, so that a page can run it too.
 */
export function timeCalls(fresh, rounds = 60) {
  const ids = fresh().ids();
  const [places, speeds] = [
    fresh()
      .positions()
      .map((x) => x + 1e-3),
    new Float64Array(2 * ids.length).fill(0.1),
  ];
  const [plainSpeeds, plainIds] = [[...speeds], [...ids]];
  const calls = {
    "positions()": (world) => world.positions(),
    "setPositions(typed)": (world) => world.setPositions(places),
    "setVelocities(typed, ids)": (world) => world.setVelocities(speeds, ids),
    "setVelocities(plain, ids)": (world) => world.setVelocities(plainSpeeds, plainIds),
    "applyForces(typed)": (world) => world.applyForces(speeds),
    "applyForce, for each": (world) => plainIds.map((ball) => world.applyForce({ ball }, [0.1, 0])),
    "setBall, for each": (world) => plainIds.map((id) => world.setBall(id, { velocity: [0.1, 0] })),
  };
  return Object.entries(calls).map(([call, make]) => {
    const times = Array.from({ length: rounds }, () => {
      const [world, began] = [fresh(), performance.now()];
      make(world);
      return performance.now() - began;
    });
    return { call, callMs: times.sort((a, b) => a - b)[rounds >> 1] };
  });
}

/** Every call finds the pile asleep. */
export function calls(World, count) {
  const asleep = new World(pile(count));
  asleep.step(SETTLING_STEPS);
  if (asleep.totals().kinetic > 0) throw new Error("the pile has not fallen asleep");
  let copy;
  return timeCalls(() => {
    copy?.free();
    copy = asleep.clone();
    return copy;
  });
}
