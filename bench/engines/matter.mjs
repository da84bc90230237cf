// Matter.js, with its default iterations. It is tuned for pixels and frames, so scenes are converted to those.

import matter from "matter-js";
import { materialOf, slabs, worldOf } from "./bodies.mjs";

const { Bodies, Body, Composite, Constraint, Engine, Resolver } = matter;
const PIXELS_PER_METRE = 40;
const BOUNCE_THRESHOLD = Resolver._restingThresh;
const pixels = (lengths) => lengths.map((length) => length * PIXELS_PER_METRE);

/** Beyond this it takes many seconds a step. */
const MOST_BALLS = 20_000;

export const suits = ({ attracts, rolling, bodies, count }) => !attracts && !bodies && !rolling && count <= MOST_BALLS;

export const load = () => ({ title: "Matter.js", start });

function start(scene, { sleep }) {
  const [x, y] = pixels(scene.gravity ?? [0, 0]);
  // Matter's time is in milliseconds.
  const engine = Engine.create({ enableSleeping: sleep, gravity: { x, y, scale: 1e-6 } });
  const material = materialOf(scene);
  const place = (body) => {
    // After construction, since a static body's material is reset by it.
    Composite.add(engine.world, Object.assign(body, material, { frictionAir: 0 }));
    return body;
  };
  const slab = (centre, size, angle) =>
    place(Bodies.rectangle(...pixels([...centre, ...size]), { angle, isStatic: true }));
  for (const { centre, halves } of slabs(scene.bounds)) slab(centre, [2 * halves[0], 2 * halves[1]], 0);
  for (const { from, to } of scene.walls ?? []) {
    const [dx, dy] = [to[0] - from[0], to[1] - from[1]];
    slab([from[0] + dx / 2, from[1] + dy / 2], [Math.hypot(dx, dy), 1 / PIXELS_PER_METRE], Math.atan2(dy, dx));
  }
  // With no gravity nothing has to settle, and the threshold would only lose energy.
  Resolver._restingThresh = scene.gravity ? BOUNCE_THRESHOLD : 0;

  const perFrame = PIXELS_PER_METRE * scene.dt;
  return worldOf(scene, {
    create({ position, velocity, radius, pinned = false }) {
      const body = place(Bodies.circle(...pixels([...position, radius]), { isStatic: pinned }));
      // Its circles are polygons, whose corners would spin even a frictionless ball.
      if (material.friction === 0) Body.setInertia(body, Infinity);
      Body.setVelocity(body, { x: velocity[0] * perFrame, y: velocity[1] * perFrame });
      return body;
    },
    destroy: (body) => Composite.remove(engine.world, body),
    join(bodyA, bodyB, length) {
      Composite.add(engine.world, Constraint.create({ bodyA, bodyB, length: length * PIXELS_PER_METRE, stiffness: 1 }));
    },
    read: ({ position, velocity, angularVelocity }) => [
      position.x / PIXELS_PER_METRE,
      position.y / PIXELS_PER_METRE,
      velocity.x / perFrame,
      velocity.y / perFrame,
      angularVelocity / scene.dt,
    ],
    step: () => Engine.update(engine, 1000 * scene.dt),
    free: () => Engine.clear(engine),
  });
}
