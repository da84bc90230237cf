// Each machine does what its line promises. Most are chaotic, so none is held to one exact run.

import assert from "node:assert/strict";
import { balls, mean, near, run, shows, textOf, trace, within } from "./kit.mjs";

/** The turns that `steer` takes. */
const [LEFT, RIGHT] = [1, -1];

/** The bodies of a scene's file, with their ids. */
const written = (scene) => JSON.parse(textOf(scene)).bodies.map((body, id) => ({ ...body, id }));
const idOf = (scene, name) => written(scene).find((body) => body.name === name).id;
const looseBoxes = (scene) => written(scene).filter(({ shapes, pinned, name }) => shapes[0].box && !pinned && !name);
const countMoved = (world, bodies, by) =>
  bodies.filter(({ id, position: [x, y] }) => {
    const { position } = world.body(id);
    return Math.hypot(position[0] - x, position[1] - y) > by;
  }).length;

shows("dominoes", "they stand until their turn, and all fall, down to one thirteen times as heavy", (world) => {
  const dominoes = looseBoxes("dominoes");
  const [first, giant] = [dominoes[0], dominoes.at(-1)];
  near(world.body(giant.id).mass / world.body(first.id).mass, 13, 0.1);
  const onTheFloor = dominoes.filter(({ position }) => position[1] < 2);
  assert.equal(countMoved(run(world, 8), onTheFloor, 0.01), 0);
  run(world, 14);
  assert.deepEqual(
    dominoes.filter(({ id }) => Math.abs(world.body(id).angle) < 0.5),
    [],
  );
});

shows("wrecking-ball", "the tower stands until the crane drives into it, and the winch hauls the ball up", (world) => {
  const [tower, roof] = [looseBoxes("wrecking-ball"), idOf("wrecking-ball", "Roof")];
  assert.equal(countMoved(run(world, 15), tower, 0.02), 0);
  world.steer(RIGHT, 0);
  within(run(world, 7).body(roof).position[1], 0, 4.5);
  world.steer(0, 1);
  within(balls(run(world, 4))[0].y, 9, 12.2);
});

shows(
  "marble-machine",
  "the marbles are lifted again and again, stay in, and work the mill and the seesaw",
  (world) => {
    const [mill, seesaw] = ["Mill", "Seesaw"].map((name) => idOf("marble-machine", name));
    const moments = trace(world, 60, () => [balls(world), world.body(mill).angle, world.body(seesaw).angle]);
    const lifts = balls(world).map((_, index) => {
      const heights = moments.map(([marbles]) => marbles[index].y).filter((y) => Math.abs(y) > 3.5);
      return heights.filter((y, step) => y > 0 && heights[step - 1] < 0).length;
    });
    within(mean(lifts), 1.5, 4);
    for (const { x, y } of balls(world)) within(Math.hypot(x, y), 0, 4.85);
    within(Math.max(...moments.map(([, turn]) => Math.abs(turn))), 2 * Math.PI, Number.POSITIVE_INFINITY);
    within(Math.max(...moments.map(([, , tilt]) => Math.abs(tilt))), 0.1, 0.37);
  },
);

shows(
  "loop-the-loop",
  "from above 2.7 radii the ball goes round and on, and from below it falls off",
  (world, begin) => {
    const topOfLoop = (world) => {
      const path = trace(world, 7, () => balls(world)[0]);
      return Math.max(...path.filter(({ x }) => Math.abs(x) < 0.2).map(({ y }) => y));
    };
    const [low, cans] = [begin("Too low"), looseBoxes("loop-the-loop")];
    // The ball's centre runs round a circle of radius 1.75, from a height of 0.19.
    const [high, short] = [world, low].map((each) => (balls(each)[0].y - 0.19) / 1.75);
    assert.ok(short < 2.7 && high > 2.7);
    near(topOfLoop(world), 0.19 + 2 * 1.75, 0.02);
    within(countMoved(world, cans, 0.3), 5, cans.length);
    within(topOfLoop(low), 0, 3);
    assert.equal(countMoved(low, cans, 0.02), 0);
  },
);

shows("rope-bridge", "the car waits, sags the bridge as it crosses, climbs the hill and meets the crates", (world) => {
  const [car, boxes] = [idOf("rope-bridge", "Car"), looseBoxes("rope-bridge")];
  const [planks, crates] = [boxes.slice(0, 12), boxes.slice(12)];
  near(run(world, 2).body(car).position[0], -1.6, 0.02);
  world.steer(RIGHT, 0);
  const drive = trace(world, 12, () => [world.body(car), world.body(planks[2].id)]);
  within(planks[2].position[1] - Math.min(...drive.map(([, plank]) => plank.position[1])), 0.03, 0.6);
  within(Math.max(...drive.map(([{ angle }]) => Math.abs(angle))), 0.2, 1.2);
  within(world.body(car).position[0], 28, 36);
  within(countMoved(world, crates, 0.5), 6, crates.length);
  world.steer(LEFT, 0);
  within(run(world, 4).body(car).position[0], 10, 26);
});

shows("trebuchet", "the stone flies high, and brings down part of the castle", (world) => {
  const castle = looseBoxes("trebuchet");
  const flight = trace(world, 2, () => balls(world)[0].y);
  within(Math.max(...flight), 8, 10);
  assert.equal(countMoved(world, castle, 0.02), 0);
  within(countMoved(run(world, 5), castle, 0.5), 6, castle.length);
});

shows("clock", "a tooth escapes for each two-second swing, which never dies, and the hand takes a minute", (world) => {
  const [wheel, pendulum, hand] = ["Escape wheel", "Pendulum", "Hand"].map((name) => idOf("clock", name));
  const before = [wheel, hand].map((id) => world.body(id).angle);
  const angles = trace(world, 60, () => world.body(pendulum).angle);
  const swings = angles.filter((angle, step) => angle > 0 && angles[step - 1] <= 0).length;
  near(swings, 30, 1);
  near((before[0] - world.body(wheel).angle) / ((2 * Math.PI) / 14), swings, 1);
  near((before[1] - world.body(hand).angle) / (2 * Math.PI), 1, 0.04);
  within(Math.max(...angles.slice(-240)), 0.1, 0.17);
});

shows("strandbeest", "it walks at a steady pace with its back level, and on through the seam", (world) => {
  const frame = idOf("strandbeest", "Frame");
  const poses = trace(world, 20, () => world.body(frame));
  const strides = poses.slice(1).map(({ position }, step) => ((position[0] - poses[step].position[0] + 24) % 16) - 8);
  within(60 * mean(strides), 0.85, 1.15);
  for (const { angle, position } of poses) {
    near(angle, 0, 0.06);
    near(position[1], 1.88, 0.1);
  }
});

shows("tumbling-drum", "the drum rolls on its rollers without slipping, and mixes what it holds", (world) => {
  const { angle, position } = run(world, 20).body(0);
  near(angle / 20, (3 * 0.8) / 4, 0.03);
  near(Math.hypot(...position), 0, 0.02);
  const shapes = Array.from({ length: 100 }, (_, index) => world.body(3 + index));
  const gap = (a, b) => Math.hypot(a.position[0] - b.position[0], a.position[1] - b.position[1]);
  for (const shape of shapes) within(gap(shape, { position }), 0, 3.76);
  const neighbours = shapes.map((shape) => shapes.toSorted((a, b) => gap(a, shape) - gap(b, shape))[1]);
  // A fifth would be of a kind in a perfect mixture.
  within(shapes.filter(({ color }, index) => color === neighbours[index].color).length, 0, 60);
});

shows("pinball", "each arrow works its own flipper", (world) => {
  const flippers = ["Left flipper", "Right flipper"].map((name) => written("pinball")[idOf("pinball", name)]);
  for (const [turn, lifts] of [
    [LEFT, [1, 0]],
    [RIGHT, [0, -1]],
    [0, [0, 0]],
  ]) {
    world.steer(turn, 0);
    run(world, 0.3);
    for (const [side, { id, angle }] of flippers.entries()) near(world.body(id).angle - angle, lifts[side], 0.02);
  }
});

shows("pinball", "a ball that drains is shot in again, and one that is flipped flies up the table", (world, begin) => {
  const path = trace(world, 40, () => balls(world)[0]);
  within(path.filter(({ x }, step) => x > 3.1 && path[step - 1]?.y < 0.3).length, 2, 15);
  const game = begin();
  const heights = trace(game, 60, () => {
    const { x, y } = balls(game)[0];
    game.steer(y < 2 && Math.abs(x) < 1.5 ? -Math.sign(x) : 0, 0);
    within(x, -3, 3.6);
    return x < 2.9 ? y : Number.NaN;
  }).filter((y) => !(y > 2 && y < 5));
  within(heights.filter((y, step) => y >= 5 && heights[step - 1] <= 2).length, 2, 60);
});
