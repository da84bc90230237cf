// A world's listeners, in Node.

import assert from "node:assert/strict";
import { test } from "node:test";
import { ready, World } from "../../dist/carom.js";

await ready();

const ball = (x, y, keys) => ({ position: [x, y], radius: 0.5, restitution: 0, ...keys });
const pit = (balls, keys) =>
  new World({ version: 1, gravity: [0, -10], bounds: { min: [0, 0], max: [10, 20] }, balls, ...keys });

test("a hook comes before each step, and what it does acts in that step", () => {
  const world = new World({ version: 1, dt: 0.25, balls: [ball(0, 0, { mass: 2 })] });
  const times = [];
  const stop = world.on("step", ({ time }) => {
    times.push(time);
    world.applyForce({ ball: 0 }, [4, 0]);
  });
  world.step(4);
  stop();
  world.step(4);
  assert.deepEqual(
    [times, world.ball(0).velocity],
    [
      [0, 0.25, 0.5, 0.75],
      [2, 0],
    ],
  );
});

test("listeners hear what the log holds, take nothing from it, and change no bit of the run", () => {
  const scene = { fills: [{ scatter: { min: [0, 0], max: [10, 20], count: 80 }, ball: { radius: 0.4 } }] };
  const [heard, world, deaf] = [[], pit([], scene), pit([], scene)];
  for (const type of ["touch", "part"]) world.on(type, (event) => heard.push(event));
  world.logEvents(100_000);
  for (const each of [world, deaf]) each.step(240);
  assert.ok(heard.length > 200);
  assert.deepEqual(heard, world.takeEvents());
  assert.deepEqual(world.positions(), deaf.positions());
});

test("in a heap, every pair that bears a load has been told of", () => {
  const fill = { scatter: { min: [0, 0], max: [10, 20], count: 120 }, ball: { radius: [0.2, 0.5], restitution: 0 } };
  const [world, touching] = [pit([], { fills: [fill] }), new Set()];
  const pair = ({ thing, other }) => JSON.stringify([thing, other]);
  world.on("touch", (event) => touching.add(pair(event)));
  world.on("part", (event) => assert.ok(touching.delete(pair(event))));
  world.step(600);
  // A load that has ended dies away in the solver, and may be left at the level of rounding.
  const contacts = world
    .contacts()
    .filter(({ force }) => Math.hypot(...force) > 1e-9)
    .map(pair);
  assert.ok(contacts.length > 150);
  assert.deepEqual(
    contacts.filter((each) => !touching.has(each)),
    [],
  );
});

test("of three that meet at once, a listener that merges them is handed no ball that it has removed", () => {
  const world = new World({
    version: 1,
    balls: [ball(-2, 0, { velocity: [1, 0] }), ball(0, 0), ball(2, 0, { velocity: [-1, 0] })],
  });
  const [met, gone] = [[], []];
  world.on("touch", ({ thing, other }) => {
    met.push([thing, other].map((each) => world.has(each)));
    for (const { ball } of [thing, other]) world.removeBall(ball);
    world.addBall(ball(0, 10));
  });
  world.on("gone", ({ thing }) => gone.push(thing));
  world.step(90);
  assert.deepEqual([met, gone.length, world.count], [[[true, true]], 2, 2]);
});

test("a listener that throws stops neither the world nor the next listener", (t) => {
  const logged = t.mock.method(console, "error", () => {});
  const [world, heard] = [pit([ball(5, 1)]), []];
  world.on("step", () => world.step());
  world.on("touch", () => assert.fail("a game's own fault"));
  world.on("touch", ({ other }) => heard.push(other));
  world.step(60);
  assert.ok(Math.abs(world.time - 1) < 1e-12);
  assert.deepEqual(heard, [{ edge: "bottom" }]);
  const messages = new Set(logged.mock.calls.map(({ arguments: [error] }) => error.message));
  assert.deepEqual([...messages], ["step: cannot be called by a listener of the same world", "a game's own fault"]);
});

test("a listener may clear its world, or free it", () => {
  for (const action of ["clear", "free"]) {
    const world = pit([ball(2, 1), ball(5, 1)]);
    let calls = 0;
    world.on("touch", () => ++calls && world[action]());
    world.step(60);
    assert.equal(calls, 1, action);
  }
});

test("a sensor and a joint that breaks are heard", () => {
  const world = pit([ball(5, 10, { mass: 3 })], {
    bodies: [{ position: [5, 5], shapes: [{ box: [2, 1] }], pinned: true, sensor: true }],
    joints: [{ type: "rod", a: { ball: 0 }, to: [5, 12], breaksAt: 20 }],
  });
  const types = [];
  for (const type of ["break", "enter", "leave"]) world.on(type, (event) => types.push(event.type));
  world.step(120);
  assert.deepEqual([types, world.joints()], [["break", "enter", "leave"], []]);
});

test("a carried thing follows the hand, and leaves as it is thrown", () => {
  const world = pit([ball(2, 5)], { bodies: [{ position: [7, 5], shapes: [{ box: [1, 1] }] }] });
  for (const [thing, x] of [
    [{ ball: 0 }, 2],
    [{ body: 0 }, 7],
  ]) {
    const state = () => ("ball" in thing ? world.ball(0) : world.body(0));
    world.carry(thing, [x, 9]);
    world.step(60);
    assert.ok(Math.hypot(state().position[0] - x, state().position[1] - 9) < 0.02, `${state().position}`);
    world.release(thing, [1, 2]);
    assert.deepEqual(state().velocity, [1, 2]);
  }
});

test("a wrong argument is named, and changes nothing", () => {
  const world = pit([ball(5, 1)]);
  const before = world.save();
  for (const [action, words] of [
    [() => world.on("collide", () => {}), /^type: must be one of step, touch/],
    [() => world.on("touch"), /^listener: must be a function/],
    [() => world.has(3), /^thing: must be/],
    [() => world.carry({ ball: 7 }, [0, 0]), /no ball has the id 7/],
    [() => world.carry({ ball: 0 }, [0]), /^target: must be/],
    [() => world.carry({ ball: 0 }, [0, 0], [0, 0]), /^grip: is only for a body/],
    [() => world.release({ ball: 0 }, "up"), /^velocity: must be/],
  ]) {
    assert.throws(action, (error) => error.constructor === Error && words.test(error.message), `${words}`);
  }
  assert.equal(world.save(), before);
});
