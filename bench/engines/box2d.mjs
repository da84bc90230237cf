// Box2D v3's SIMD build, on one thread, with the four substeps that its manual recommends.

import instantiate from "box2d3-wasm";
import { inFrameOf } from "../rigid.mjs";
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
  for (const { centre, halves } of scene.bounds ? slabs(scene.bounds) : []) {
    b2.b2CreatePolygonShape(bodyAt(centre), shapeOf(usual), b2.b2MakeBox(...halves));
  }
  for (const { from, to, ...traits } of scene.walls ?? []) {
    segment.point1.Set(...from);
    segment.point2.Set(...to);
    b2.b2CreateSegmentShape(bodyAt([0, 0]), shapeOf(traits), segment);
  }

  const poses = addBodies(b2, world, scene, shapeOf);
  const ofBalls = worldOf(scene, {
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
  return { ...ofBalls, poses };
}

/** Adds the scene's bodies, of boxes and capsules, and its hinges. Returns a function that reads their poses. */
function addBodies(b2, world, { bodies = [], joints = [] }, shapeOf) {
  const [bodyDef, hingeDef] = [b2.b2DefaultBodyDef(), b2.b2DefaultRevoluteJointDef()];
  const [capsule, centre, upright] = [new b2.b2Capsule(), new b2.b2Vec2(0, 0), b2.b2MakeRot(0)];
  const ground = joints.length > 0 && b2.b2CreateBody(world, bodyDef);
  const ids = bodies.map(({ shapes, position, angle = 0, velocity = [0, 0], spin = 0, driven, ...traits }) => {
    const type = driven ? b2.b2BodyType.b2_kinematicBody : b2.b2BodyType.b2_dynamicBody;
    Object.assign(bodyDef, { type, rotation: b2.b2MakeRot(angle), angularVelocity: spin });
    bodyDef.position.Set(...position);
    bodyDef.linearVelocity.Set(...velocity);
    const id = b2.b2CreateBody(world, bodyDef);
    for (const { box, at = [0, 0], segment, round } of shapes) {
      if (box) {
        centre.Set(...at);
        b2.b2CreatePolygonShape(id, shapeOf(traits), b2.b2MakeOffsetBox(box[0] / 2, box[1] / 2, centre, upright));
      } else {
        capsule.center1.Set(...segment[0]);
        capsule.center2.Set(...segment[1]);
        b2.b2CreateCapsuleShape(id, shapeOf(traits), Object.assign(capsule, { radius: round }));
      }
    }
    return id;
  });
  for (const { a, b, at } of joints) {
    Object.assign(hingeDef.base, { bodyIdA: b ? ids[b.body] : ground, bodyIdB: ids[a.body] });
    hingeDef.base.localFrameA.p.Set(...inFrameOf(b && bodies[b.body], at));
    hingeDef.base.localFrameB.p.Set(...inFrameOf(bodies[a.body], at));
    b2.b2CreateRevoluteJoint(world, hingeDef);
  }
  return () =>
    ids.flatMap((id) => {
      const [{ x, y }, { c, s }] = [b2.b2Body_GetPosition(id), b2.b2Body_GetRotation(id)];
      return [x, y, Math.atan2(s, c)];
    });
}
