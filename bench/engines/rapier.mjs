// Rapier's SIMD build, with its default solver.

import rapier from "@dimforge/rapier2d-simd-compat";
import { materialOf, slabs, worldOf } from "./bodies.mjs";

const { ColliderDesc, JointData, RigidBodyDesc } = rapier;
const point = ([x, y]) => ({ x, y });

/** Rapier has no distance joint. Its springs are implicit, so one this stiff and this damped serves as a rod. */
const [ROD_STIFFNESS, ROD_DAMPING] = [1e8, 1e6];

export const suits = ({ attracts, rolling, bodies }) => !attracts && !bodies && !rolling;

export async function load() {
  await rapier.init();
  return { title: "Rapier", start };
}

function start(scene, { sleep }) {
  const world = new rapier.World(point(scene.gravity ?? [0, 0]));
  world.timestep = scene.dt;
  const { restitution, friction } = materialOf(scene);
  const attach = (shape, body) => world.createCollider(shape.setRestitution(restitution).setFriction(friction), body);
  for (const { centre, halves } of slabs(scene.bounds))
    attach(ColliderDesc.cuboid(...halves).setTranslation(...centre));
  for (const { from, to } of scene.walls ?? []) attach(ColliderDesc.segment(point(from), point(to)));

  return worldOf(scene, {
    create({ position, velocity, radius, pinned }) {
      const kind = pinned ? RigidBodyDesc.fixed() : RigidBodyDesc.dynamic().setLinvel(...velocity);
      const body = world.createRigidBody(kind.setTranslation(...position).setCanSleep(sleep));
      attach(ColliderDesc.ball(radius), body);
      return body;
    },
    destroy: (body) => world.removeRigidBody(body),
    join(a, b, length) {
      const centre = point([0, 0]);
      world.createImpulseJoint(JointData.spring(length, ROD_STIFFNESS, ROD_DAMPING, centre, centre), a, b, true);
    },
    read(body) {
      const [position, velocity] = [body.translation(), body.linvel()];
      return [position.x, position.y, velocity.x, velocity.y, body.angvel()];
    },
    step: () => world.step(),
    free: () => world.free(),
  });
}
