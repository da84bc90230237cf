// Scenes of rigid bodies, and how right their results are. `poses` are x, y and angle, in the order of the bodies.

import { EARTH, scene, times } from "./scenery.mjs";

const WOOD = { restitution: 0.1, friction: 0.5 };
/** Room for the largest crate at any angle. */
const BERTH = 0.75;
const LINK = { length: 0.5, radius: 0.1, inChain: 40 };

/** Crates of mixed sizes and angles, row by row from the corner `[left, bottom]`. */
function stack(count, random, columns, [left, bottom]) {
  return times(count, (index) => ({
    shapes: [{ box: [random(0.3, 0.5), random(0.3, 0.5)] }],
    position: [left + ((index % columns) + 0.5) * BERTH, bottom + (Math.floor(index / columns) + 0.5) * BERTH],
    angle: random(0, Math.PI),
    ...WOOD,
  }));
}

export function crates(count, random) {
  const rows = 40;
  const columns = Math.ceil(count / rows);
  const bodies = stack(count, random, columns, [0, 0]);
  return { scene: scene([columns * BERTH, 2 * rows * BERTH], { gravity: EARTH, bodies }) };
}

export function drum(count, random) {
  const [columns, margin, thickness] = [Math.ceil(Math.sqrt(count)), 1, 1];
  const half = (columns * BERTH) / 2;
  const [out, long] = [half + margin + thickness / 2, 2 * (half + margin + thickness)];
  const shapes = [-out, out].flatMap((side) => [
    { box: [thickness, long], at: [side, 0] },
    { box: [long, thickness], at: [0, side] },
  ]);
  const shell = { shapes, position: [0, 0], driven: true, spin: 0.4, ...WOOD };
  const bodies = [...stack(count, random, columns, [-half, -half]), shell];
  return { scene: { version: 1, dt: 1 / 60, gravity: EARTH, bodies } };
}

/** Chains that hang a metre apart, each set swinging at its own rate. */
export function curtain(count, random) {
  const { length, radius, inChain } = LINK;
  const tipSpeeds = times(Math.ceil(count / inChain), () => random(-2, 2));
  const places = times(count, (index) => [Math.floor(index / inChain), index % inChain]);
  const shapes = [{ segment: [-1, 1].map((end) => [0, (end * length) / 2]), round: radius }];
  const bodies = places.map(([chain, link]) => ({
    shapes,
    position: [chain, -(link + 0.5) * length],
    velocity: [(tipSpeeds[chain] * (link + 0.5)) / inChain, 0],
    ...WOOD,
  }));
  const joints = places.map(([chain, link], body) => ({
    type: "hinge",
    a: { body },
    ...(link > 0 && { b: { body: body - 1 } }),
    at: [chain, -link * length],
  }));
  return { scene: { version: 1, dt: 1 / 60, gravity: EARTH, bodies, joints } };
}

const turned = ([x, y], angle) => [
  x * Math.cos(angle) - y * Math.sin(angle),
  x * Math.sin(angle) + y * Math.cos(angle),
];
const dot = (a, b) => a[0] * b[0] + a[1] * b[1];

/** A point of the starting scene in a body's own frame. With no body, that is the world's. */
export function inFrameOf({ position = [0, 0], angle = 0 } = {}, [x, y]) {
  return turned([x - position[0], y - position[1]], -angle);
}

/** The widest distance between the two halves of a hinge. */
function hingeGap({ bodies, joints }, poses) {
  const carried = (thing, point) => {
    if (!thing) return point;
    const [x, y, angle] = poses.slice(3 * thing.body, 3 * thing.body + 3);
    const offset = turned(inFrameOf(bodies[thing.body], point), angle);
    return [x + offset[0], y + offset[1]];
  };
  return joints.reduce((widest, { a, b, at }) => {
    const [one, other] = [carried(a, at), carried(b, at)];
    return Math.max(widest, Math.hypot(one[0] - other[0], one[1] - other[1]));
  }, 0);
}

/** The least that two boxes must move to come apart; negative if they are. */
function depth(a, b) {
  const apart = [b.x - a.x, b.y - a.y];
  const extent = ({ axes, size }, along) =>
    (size[0] * Math.abs(dot(axes[0], along)) + size[1] * Math.abs(dot(axes[1], along))) / 2;
  const depths = [...a.axes, ...b.axes].map((axis) => extent(a, axis) + extent(b, axis) - Math.abs(dot(apart, axis)));
  return Math.min(...depths);
}

/** The mean and the worst depth among the crates that overlap each other. */
function crateOverlap({ bodies }, poses) {
  const boxes = bodies.flatMap(({ shapes, driven }, index) => {
    const [x, y, angle] = poses.slice(3 * index, 3 * index + 3);
    return driven ? [] : [{ x, y, size: shapes[0].box, axes: [turned([1, 0], angle), turned([0, 1], angle)] }];
  });
  boxes.sort((a, b) => a.x - b.x);
  const depths = [];
  boxes.forEach((box, index) => {
    for (let next = index + 1; next < boxes.length && boxes[next].x < box.x + BERTH; next++) {
      const sunk = depth(box, boxes[next]);
      if (sunk > 0) depths.push(sunk);
    }
  });
  const sum = depths.reduce((sum, sunk) => sum + sunk, 0);
  return { mean: sum / (depths.length || 1), worst: depths.reduce((a, b) => Math.max(a, b), 0) };
}

export const bodyQuality = (scene, poses) =>
  scene.joints ? { hingeGap: hingeGap(scene, poses) } : { crateOverlap: crateOverlap(scene, poses) };
