// Box2D v3's SIMD build, on one thread, with the four substeps that its manual recommends.

import instantiate from "box2d3-wasm";
import { materialOf, slabs, worldOf } from "./bodies.mjs";

const SUBSTEPS = 4;

export const suits = ({ attracts }) => !attracts;

export async function load() {
  const b2 = await instantiate({ pthreadCount: 0 });
  return { title: "Box2D v3", start: (scene, options) => start(b2, scene, options) };
}

function start(b2, scene, { sleep }) {
  // Definitions live in Box2D's memory, so one of each serves every body.
  const [settings, bodyDef, shapeDef] = [b2.b2DefaultWorldDef(), b2.b2DefaultBodyDef(), b2.b2DefaultShapeDef()];
  const [circle, segment] = [new b2.b2Circle(), new b2.b2Segment()];
  settings.enableSleep = sleep;
  // With no gravity nothing has to settle, and the threshold would only lose energy.
  if (scene.gravity) settings.gravity.Set(...scene.gravity);
  else {
    settings.gravity.Set(0, 0);
    settings.restitutionThreshold = 0;
  }
  const [material, usual] = [shapeDef.material, materialOf(scene)];
  /** The definition of a shape, with the material of a ball or a wall. */
  const shapeOf = ({ restitution = usual.restitution, friction = usual.friction, rolling = 0 }) => {
    Object.assign(material, { restitution, friction, rollingResistance: rolling });
    return shapeDef;
  };
  const jointDef = b2.b2DefaultDistanceJointDef();
  circle.center.Set(0, 0);
  const world = b2.b2CreateWorld(settings);

  const bodyAt = (position, velocity) => {
    bodyDef.type = velocity ? b2.b2BodyType.b2_dynamicBody : b2.b2BodyType.b2_staticBody;
    bodyDef.position.Set(...position);
    bodyDef.linearVelocity.Set(...(velocity ?? [0, 0]));
    return b2.b2CreateBody(world, bodyDef);
  };
  for (const { centre, halves } of slabs(scene.bounds)) {
    b2.b2CreatePolygonShape(bodyAt(centre), shapeOf(usual), b2.b2MakeBox(...halves));
  }
  for (const { from, to, ...traits } of scene.walls ?? []) {
    segment.point1.Set(...from);
    segment.point2.Set(...to);
    b2.b2CreateSegmentShape(bodyAt([0, 0]), shapeOf(traits), segment);
  }

  return worldOf(scene, {
    create({ position, velocity, radius, pinned, ...traits }) {
      const body = bodyAt(position, pinned ? undefined : velocity);
      circle.radius = radius;
      b2.b2CreateCircleShape(body, shapeOf(traits), circle);
      return body;
    },
    destroy: (body) => b2.b2DestroyBody(body),
    join(bodyIdA, bodyIdB, length) {
      Object.assign(jointDef.base, { bodyIdA, bodyIdB, collideConnected: true });
      b2.b2CreateDistanceJoint(world, Object.assign(jointDef, { length }));
    },
    read(body) {
      const [position, velocity] = [b2.b2Body_GetPosition(body), b2.b2Body_GetLinearVelocity(body)];
      return [position.x, position.y, velocity.x, velocity.y, b2.b2Body_GetAngularVelocity(body)];
    },
    step: () => b2.b2World_Step(world, scene.dt, SUBSTEPS),
    free: () => b2.b2DestroyWorld(world),
  });
}
