// The JavaScript `World`, in Node.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import init, { World } from "../pkg/carom.js";

await init({ module_or_path: readFileSync(new URL("../pkg/carom_bg.wasm", import.meta.url)) });

const pair = () =>
  new World({
    version: 1,
    balls: [
      { position: [0, 0], velocity: [2, 0], radius: 0.5, mass: 1, restitution: 1 },
      { position: [2, 0], radius: 0.5, mass: 3, restitution: 1 },
    ],
  });

function assertRefused(action, words) {
  assert.throws(action, (error) => error.constructor === Error && error.message.includes(words));
}

test("arrays are copies, in the order of the ids", () => {
  const world = pair();
  assert.equal(world.addBall({ position: [7, 8], radius: 2, spin: 3 }), 2);
  world.removeBall(0);
  world.positions().fill(0);
  assert.deepEqual(world.ids(), Uint32Array.of(1, 2));
  assert.deepEqual(world.positions(), Float64Array.of(2, 0, 7, 8));
  assert.deepEqual(world.spins(), Float64Array.of(0, 3));
  assert.deepEqual(world.masses(), Float64Array.of(3, 4 * Math.PI));
});

test("a change touches only the keys that it names, and null restores a default", () => {
  const world = pair();
  const before = world.ball(1);
  world.setBall(1, { name: "Target", restitution: null });
  assert.deepEqual(world.ball(1), { ...before, name: "Target", restitution: 0.7 });

  world.setSettings({ drag: { linear: 1 }, bounds: { min: [-9, -9], max: [9, 9], edges: "open" } });
  world.setSettings({ drag: { braking: 2 }, bounds: { edges: { top: "remove" } } });
  assert.deepEqual(world.settings().drag, { linear: 1, quadratic: 0, braking: 2 });
  assert.deepEqual(world.settings().bounds.edges, { left: "open", right: "open", bottom: "open", top: "remove" });
  world.setSettings({ bounds: null });
  assert.equal(world.settings().bounds, null);
});

test("walls, springs, rods and emitters keep their ids", () => {
  const kinds = [
    ["Wall", { from: [0, 5], to: [1, 5] }, "friction"],
    ["Spring", { a: 0, b: 1, stiffness: 1 }, "damping"],
    ["Rod", { a: 0, b: 1 }, "length"],
    ["Emitter", { position: [0, 0], rate: 1, ball: { radius: [1, 2] } }, "rate"],
  ];
  for (const [kind, part, key] of kinds) {
    const world = pair();
    const [first, second] = [world[`add${kind}`](part), world[`add${kind}`](part)];
    world[`remove${kind}`](first);
    world[`set${kind}`](second, { [key]: 4 });
    const list = new World(world.save())[`${kind.toLowerCase()}s`]();
    assert.deepEqual([list.length, list[0].id, list[0][key]], [1, second, 4]);
  }
});

test("bad input throws a plain Error that names the cause, and changes nothing", () => {
  const world = pair();
  const before = world.save();
  const circular = { version: 1 };
  circular.lab = circular;
  assertRefused(() => new World(), "expected an object");
  assertRefused(() => new World(circular), "cannot be written as JSON");
  assertRefused(() => new World({ version: 1, balls: [{ position: [0, 0], radius: 1, mass: NaN }] }), "balls[0].mass");
  assertRefused(() => new World({ version: 1 }, "Fast"), "none is named `Fast`");
  assertRefused(() => new World({ version: 1 }, 3), "start");
  assertRefused(() => world.addBall({ position: [0, 0], radius: 0 }), "ball.radius");
  assertRefused(() => world.setBall(0, { mass: NaN }), "ball.mass");
  assertRefused(() => world.setBall(0, { velocty: [0, 0] }), "did you mean `velocity`?");
  assertRefused(() => world.setSettings({ gravity: [0, 1], dt: 0 }), "dt");
  assertRefused(() => world.removeBall(5), "no ball has the id 5");
  for (const id of [null, undefined, -1, 0.5, "0"]) assertRefused(() => world.removeBall(id), "whole number");
  for (const steps of [-1, 1.5, NaN, Infinity]) assertRefused(() => world.step(steps), "whole number");
  assert.equal(world.save(), before);
});

test("a clone is a world of its own, and a freed world throws", () => {
  const world = pair();
  const copy = world.clone();
  world.step(60);
  const saved = world.save();
  world.free();
  assertRefused(() => world.step(), "");
  copy.step(60);
  assert.equal(copy.save(), saved);
});

test("a pile goes on bit for bit from its save, as text or as an object", () => {
  const world = new World(readFileSync(new URL("../www/scenes/ball-pit.json", import.meta.url), "utf8"));
  world.step(150);
  const [ofText, ofObject] = [new World(world.save()), new World(JSON.parse(world.save()))];
  for (const each of [world, ofText, ofObject]) each.step(60);
  assert.equal(ofText.save(), world.save());
  assert.deepEqual([ofObject.positions(), ofObject.totals().impacts], [world.positions(), world.totals().impacts]);
});

test("the log gives an impact's exact time and both sides, once", () => {
  const world = pair();
  world.setBall(0, { velocity: [2.5, 0], position: [-0.01, 0] });
  world.logImpacts(10);
  world.step(60);
  const [{ time, speed, ball, struck }, ...others] = world.takeImpacts();
  const after = [ball, struck.ball].sort((a, b) => a.id - b.id).map((side) => side.velocityAfter[0]);
  assert.ok(Math.abs(time - 1.01 / 2.5) < 1e-12);
  assert.deepEqual([speed, after, others, world.takeImpacts(), world.warnings], [2.5, [-1.25, 1.25], [], [], []]);
});

// `Handed`, in src/web/world/values.rs, says why. A `Runner` needs a page, so Node never calls one.
test("no call of a world returns a bare object, on which Node 20 can abort", () => {
  const declarations = readFileSync(new URL("../pkg/carom_bg.wasm.d.ts", import.meta.url), "utf8");
  const calls = [...declarations.matchAll(/^export const (?!runner_)(\w+): .* => (.*);$/gm)];
  assert.ok(calls.some(([, name]) => name === "world_positions"));
  assert.deepEqual(
    calls.filter(([, , returned]) => returned === "any").map(([, name]) => name),
    [],
  );
});
