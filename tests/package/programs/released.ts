// A program written against the first release, where it compiles too. Never change it to fit the package.

import type { About, Ball, Emitter, Energy, Impact, MountOptions, Patch, Scene, Settings, Totals, View } from "carom";
import { mount, ready, World } from "carom";

export function told(impact: Impact): string {
  const { ball, struck, point } = impact;
  const head = `${ball.id.toFixed()} at ${point[0] + point[1]}, ${ball.velocityAfter[0] - ball.spinBefore}`;
  if ("ball" in struck) return `${head} on ball ${struck.ball.id}`;
  if ("wall" in struck) return `${head} on wall ${struck.wall.toFixed()}`;
  return `${head} on ${struck.edge.toUpperCase()}`;
}

const ball: Ball = { position: [0, 0], radius: 1, steering: { thrust: 1, turn: 1 } };
const emitter: Emitter = { position: [0, 0], rate: 1, ball: { radius: [1, 2] } };
const scene: Scene = {
  version: 1,
  bounds: { min: [0, 0], max: [9, 9], edges: "wrap" },
  balls: [ball],
  emitters: [emitter],
  nextIds: { ball: 1, wall: 0, spring: 0, rod: 0, emitter: 1 },
};

await ready();
const world = new World(scene);
const change: Patch<Ball> = { mass: null, steering: { turn: 2 } };
world.setBall(world.addBall(ball), change);
world.setSettings({ drag: { linear: 1 }, attraction: null });
world.logImpacts(9);
export const ids: number[] = world.takeImpacts().map((impact) => impact.ball.id);
export const read: [Totals, Energy, Required<Settings>, About, Float64Array, number, number] = [
  world.totals(),
  world.energy(),
  world.settings(),
  world.about(),
  world.positions(),
  world.walls()[0].id,
  world.springs()[0].length,
];
export let latest = world.ball(0);
latest = ball;
export const warned: string[] = world.warnings.filter(({ kind }) => kind === "links").map(({ message }) => message);

const options: MountOptions = { onImpacts: (impacts) => impacts.map(({ ball }) => ball.mass).concat(ids) };
export const views: (View | undefined)[] = [
  await mount(document.body, scene, options),
  await mount(document.body, "{}", { onImpacts: (impacts: Impact[]) => impacts.map(told) }),
  document.querySelector("carom-scene")?.view,
];
