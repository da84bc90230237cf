// Every engine here exports `suits(workload)`, and `load()`, which gives a `title` and `start(scene, { sleep })`.
// A started world has `step`, `add`, `remove`, `state`, `free`, and for bodies `poses`. Carom's also has `setSettings`,
// and its engine has the `World` itself.

import { readFileSync } from "node:fs";

let instances = 0;

export const suits = () => true;

export async function load() {
  // A new address makes a new instance of the module, with its own memory.
  const { initSync, World } = await import(`../../pkg/carom.js?${instances++}`);
  const { memory } = initSync({ module: readFileSync(new URL("../../pkg/carom_bg.wasm", import.meta.url)) });
  const start = (scene) => {
    const world = new World(scene);
    return {
      step: () => world.step(),
      add: (ball) => world.addBall(ball),
      remove: (id) => world.removeBall(id),
      setSettings: (settings) => world.setSettings(settings),
      state: () => ({ positions: world.positions(), velocities: world.velocities(), spins: world.spins() }),
      poses: () => world.poses(),
      free: () => world.free(),
    };
  };
  return { title: "Carom", World, start, bytes: () => memory.buffer.byteLength };
}
