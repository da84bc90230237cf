// What a game asks of the JavaScript `World` at every step, in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { World } from "../pkg/carom.js";

await init({ module_or_path: readFileSync(new URL("../pkg/carom_bg.wasm", import.meta.url)) });

/** Balls 1 and 2 and body 0, each of mass 2 and moment 1, in steps of half a unit. */
const trio = () =>
  new World({
    version: 1,
    dt: 0.5,
    balls: [0, 10].map((x, index) => ({ id: index + 1, position: [x, 0], radius: 1, mass: 2 })),
    bodies: [{ position: [0, 20], shapes: [{ box: [2, 2] }], mass: 2, moment: 1 }],
  });

test("things are found at a point and in a rectangle", () => {
  const world = trio();
  assert.deepEqual(world.thingsAt([0.9, 20.9]), [{ body: 0 }]);
  assert.deepEqual(world.thingsAt(Float32Array.of(0.9, 0.9)), []);
  assert.deepEqual(world.thingsIn([0, 0], [9.5, 19.5]), [{ ball: 1 }, { ball: 2 }, { body: 0 }]);
});

test("an impulse acts at once, and a force through the next step only, in a save and a clone too", () => {
  const world = trio();
  world.applyImpulse({ ball: 1 }, [4, 0], [0, 1]);
  assert.deepEqual([world.ball(1).velocity, world.ball(1).spin], [[2, 0], -4]);
  world.applyForce({ body: 0 }, [0, 4], [1, 20]);
  world.applyTorque({ body: 0 }, 2);
  world.applyForces([8, 0], [2]);
  world.applyForce({ ball: 2 }, [0, 4]);
  for (const each of [new World(world.save()), world.clone(), world]) {
    each.step(2);
    assert.deepEqual(each.bodyVelocities(), Float64Array.of(0, 1, 3));
    assert.deepEqual(each.ball(2).velocity, [2, 1]);
  }
});

test("what is written is read back, from any kind of array", () => {
  const world = trio();
  const columns = { Positions: 4, Velocities: 4, Spins: 2, Angles: 2, Poses: 3, BodyVelocities: 3 };
  for (const [name, length] of Object.entries(columns)) {
    for (const [offset, Kind] of [Float64Array, Float32Array, Int16Array, Array].entries()) {
      const values = Kind.from({ length }, (_, index) => 3 * index + offset);
      world[`set${name}`](values);
      assert.deepEqual(world[name[0].toLowerCase() + name.slice(1)](), Float64Array.from(values));
    }
  }
  world.setSpins([7, 8], world.ids().reverse());
  world.setSpins([9], [2]);
  assert.deepEqual(world.spins(), Float64Array.of(8, 9));
});

test("a wrong argument is named, and changes nothing", () => {
  const world = trio();
  const before = world.save();
  const refusals = [
    [() => world.setPositions([1, 2, 3]), "values: must hold 4 numbers, 2 for each ball, not 3"],
    [() => world.setVelocities(Float64Array.of(1, 2, Number.NaN, 4)), "values[2]: must be a finite number"],
    [() => world.setSpins([1, null]), "values[1]: must be a finite number"],
    [() => world.setSpins([1, 1], [1, 0]), "ids[1]: no ball has the id 0"],
    [() => world.setAngles([1, 1], [1, 1.5]), "ids[1]: must be a whole number"],
    [() => world.setPoses("123"), "values: must be an array of numbers"],
    [() => world.setSpins(BigInt64Array.of(1n, 2n)), "values: must be an array of numbers"],
    [() => world.setSpins(new Array(2 ** 31)), "values: more than the limit"],
    [() => world.applyForces(), "values: must be an array of numbers"],
    [() => world.applyForce(1, [0, 0]), "thing: must be { ball: id } or { body: id }"],
    [() => world.applyForce({ ball: 1, body: 0 }, [0, 0]), "thing: must be"],
    [() => world.applyForce({ ball: -1 }, [0, 0]), "thing.ball: must be a whole number"],
    [() => world.applyForce({ body: 5 }, [0, 0]), "thing: no body has the id 5"],
    [() => world.applyImpulse({ ball: 1 }, { x: 1, y: 0 }), "impulse: must be [x, y]"],
    [() => world.applyImpulse({ ball: 1 }, [1, 0], [0, Number.NaN]), "point: must be a finite number"],
    [() => world.applyTorque({ ball: 1 }, "1"), "torque: must be a finite number"],
    [() => world.thingsAt(null), "point: must be [x, y]"],
    [() => world.thingsIn([1, 1], [0, 2]), "max: must not be below or to the left of `min`"],
  ];
  for (const [action, words] of refusals) {
    assert.throws(action, (error) => error.constructor === Error && error.message.startsWith(words), words);
  }
  assert.equal(world.save(), before);
});
