// Each scene shows what its line promises.

import assert from "node:assert/strict";
import { test } from "node:test";
import {
  balls,
  distance,
  energy,
  IDS,
  mean,
  near,
  peaks,
  run,
  shows,
  sum,
  textOf,
  trace,
  World,
  within,
} from "./kit.mjs";

const fastest = (world) => Math.max(...balls(world).map(({ speed }) => speed));

test("every scene has a name, a short line and a view, and each of its starts loads", () => {
  for (const id of IDS) {
    const { name, description, view, starts = [] } = JSON.parse(textOf(id));
    assert.ok(name && view, id);
    within(description.length, 20, 110);
    for (const start of starts) new World(textOf(id), start.name).free();
  }
});

test("one of a scene's starts is the scene as it is written", () => {
  for (const id of IDS) {
    const { starts = [{}] } = JSON.parse(textOf(id));
    assert.equal(starts.filter(({ patch = {} }) => Object.keys(patch).length === 0).length, 1, id);
  }
});

shows("bounce-to-rest", "each peak is 64% of the one before, and the ball comes to rest", (world) => {
  const heights = trace(world, 7, () => balls(world)[0].y - 0.4);
  const tops = [6, ...peaks(heights).map((step) => heights[step])];
  for (const bounce of [1, 2, 3, 4]) near(tops[bounce] / tops[bounce - 1], 0.64, 0.001);
  near(fastest(run(world, 20)), 0, 1e-6);
});

shows("ball-pit", "the balls settle into a pile", (world) => {
  const pile = balls(run(world, 10));
  assert.equal(pile.length, 296);
  within(mean(pile.map(({ speed }) => speed)), 0, 0.01);
  for (const { y, radius } of pile) within(y, 0.95 * radius, 3.5);
});

shows("fading-colours", "a ball cycles, fades, and is gone after six seconds", (world) => {
  const { cycle, fade } = run(world, 5.9).ball(0);
  assert.ok(cycle > 0 && cycle < 6 && fade > 0);
  assert.equal(run(world, 0.2).ball(0), undefined);
  near(run(world, 3).count, 18 * 6, 1);
});

shows("rolling-race", "each rolls at g sin θ / (1 + inertia), so the sphere leads and the hoop trails", (world) => {
  const racers = balls(run(world, 5));
  for (const [lane, inertia] of [0.4, 0.5, 1].entries()) {
    near(racers[lane].speed, (5 * 9.81 * Math.sin(Math.atan(0.1))) / (1 + inertia), 0.01);
  }
  assert.ok(racers[0].y > racers[1].y && racers[1].y > racers[2].y);
});

shows("drifting-out", "a hundred balls leave one by one, each once it is past the edge", (world) => {
  assert.equal(world.count, 100);
  const outside = ({ x, y, radius }) => Math.abs(x - 8) > 8 + radius || Math.abs(y - 3.7) > 3.7 + radius;
  const counts = trace(world, 40, () => (balls(world).some(outside) ? Number.NaN : world.count));
  assert.ok(counts.every((count, step) => count <= (counts[step - 1] ?? 100)));
  assert.ok(new Set(counts).size > 80);
  assert.equal(world.count, 0);
});

shows("snow", "it keeps falling at the terminal speed, and faster with less drag", (world) => {
  const fall = () => -mean(balls(world).map(({ vy }) => vy));
  run(world, 25);
  near(fall(), 0.2 / 0.2, 0.1);
  near(world.count, 75 * 9.5, 100);
  world.setSettings({ drag: { linear: 0 } });
  run(world, 10);
  within(fall(), 1.5, 2.2);
});

shows("fountain", "the same 1,500 drops keep rising from the nozzles", (world) => {
  const ids = run(world, 4).ids();
  assert.equal(ids.length, 1500);
  assert.deepEqual(run(world, 10).ids(), ids);
  near(balls(world).filter(({ vy }) => vy > 0).length, 750, 100);
});

shows("ship", "it turns, thrusts, and comes back by the other edge", (world) => {
  world.steer(1, 0);
  near(run(world, 0.2).angles()[0], 0.6 + 0.2 * 3.5, 0.06);
  world.steer(0, 1);
  near(balls(run(world, 0.25))[0].speed, 0.25 * 4, 1e-6);
  const path = trace(world, 10, () => balls(world)[0]);
  assert.ok(path.some((point, step) => step > 0 && distance(point, path[step - 1]) > 7));
  assert.ok(path.every(({ x, y }) => x >= 0 && x <= 16 && y >= 0 && y <= 7.4));
});

shows("braking-and-drag", "one ball stops dead at the mark, and the other only nears it", (world) => {
  for (let time = 1; time <= 10; time++) {
    const [braking, dragged] = balls(run(world, 1));
    near(braking.speed, Math.max(5 - time, 0), 0.005);
    near(dragged.speed, 5 * Math.exp(-0.4 * time), 0.005);
    near(dragged.x, 14 - 12.5 * Math.exp(-0.4 * time), 0.02);
  }
  near(balls(world)[0].x, 14, 0.02);
});

shows("elastic-spheres", "energy is kept, and the lighter a ball the faster it ends up", (world) => {
  const before = energy(world);
  const samples = trace(run(world, 20), 20, balls).flat();
  near(energy(world) / before, 1, 1e-9);
  const [light, middling, heavy] = [1, 8, 27].map((kind) =>
    mean(samples.filter(({ mass }) => mass === kind).map(({ speed }) => speed)),
  );
  near(light / middling, Math.sqrt(8), 0.5);
  near(light / heavy, Math.sqrt(27), 1.2);
});

shows("newtons-cradle", "as many swing out as swung in", (_, begin) => {
  for (const [index, start] of ["One", "Two", "Three"].entries()) {
    const bobs = balls(run(begin(start), 2.3)).slice(0, 5);
    for (const [place, { y }] of bobs.entries()) near(y, place >= 4 - index ? 1 : 0, 0.01);
  }
});

shows("billiard-break", "the rack scatters, and everything comes to rest", (world) => {
  const rack = { x: 1.95, y: 0.635 };
  const racked = () => balls(world).filter((ball) => distance(ball, rack) < 0.25).length;
  assert.equal(racked(), 15);
  assert.equal(fastest(run(world, 12)), 0);
  within(racked(), 0, 7);
  assert.equal(world.ball(0)?.name, "Cue ball");
});

shows("galton-board", "the balls pile up into a bell curve", (world) => {
  const landed = balls(run(world, 45)).filter(({ y }) => y < 3.8);
  within(landed.length, 440, 450);
  const bins = landed.map(({ x }) => Math.round(x / 0.5));
  const moment = (power) => mean(bins.map((bin) => bin ** power));
  // Ten even chances of half a bin to either side: a mean of 0, a variance of 2.5 and a kurtosis of 2.8.
  near(moment(1), 0, 0.25);
  near(moment(2), 2.5, 0.6);
  near(moment(4) / moment(2) ** 2, 2.8, 0.8);
});

shows("counting-pi", "the impacts are the digits of π", (_, begin) => {
  const counts = ["100 to 1", "10,000 to 1", "1,000,000 to 1"].map((start) => run(begin(start), 60).totals().impacts);
  assert.deepEqual(counts, [31, 314, 3141]);
});

shows("counting-pi", "the count never stands still for two seconds short of its end", (_, begin) => {
  for (const start of ["100 to 1", "10,000 to 1", "1,000,000 to 1"]) {
    const counts = trace(begin(start), 30, (world) => world.totals().impacts);
    const isStuck = (count, step) => count > 0 && count < counts.at(-1) && count === counts[step + 120];
    assert.equal(counts.find(isStuck), undefined, start);
  }
});

shows("gas", "a shock spreads from the hot spot, and energy is kept", (world, begin) => {
  assert.deepEqual([world.count, begin("20,000 balls").count], [100_000, 20_000]);
  const before = energy(world);
  near(energy(run(world, 0.1)) / before, 1, 1e-9);

  const small = begin("4,000 balls");
  const reach = (ball) => distance(ball, { x: 8, y: 3.7 });
  const outflow = (least, most) => {
    const ring = balls(small).filter((ball) => reach(ball) > least && reach(ball) < most);
    return mean(ring.map((ball) => (ball.vx * (ball.x - 8) + ball.vy * (ball.y - 3.7)) / reach(ball)));
  };
  run(small, 1.5);
  within(outflow(2, 2.6), 0.3, 2);
  near(outflow(5, 8), 0, 0.02);
});

shows("sun-and-earth", "the Earth circles, dives past, falls in or is flung away", (world, begin) => {
  const reaches = (start, time) => trace(begin(start), time, (sky) => distance(...balls(sky)));
  const first = Math.hypot(100, 80);
  assert.deepEqual(world.ball(1).velocity, [-1.76, 2.2]);
  for (const reach of reaches("Near circle", 600)) near(reach / first, 1, 0.04);

  const ellipse = reaches("Narrow ellipse", 400);
  within(Math.min(...ellipse), 7.9, 12);
  assert.equal(peaks(ellipse).length, 4);

  const fallTime = (Math.PI / 2) * Math.sqrt(first ** 3 / 2000);
  assert.deepEqual(
    [0.95, 1].map((share) => run(begin("Fall in"), share * fallTime).count),
    [2, 1],
  );

  const slingshot = reaches("Slingshot", 200);
  within(Math.min(...slingshot), 17, 25);
  assert.ok(slingshot.at(-1) > 5 * first);
});

shows("figure-eight", "each third of a period, every body takes another's place", (world) => {
  const first = balls(world);
  for (let third = 1; third <= 9; third++) {
    const now = balls(run(world, (third * 6.3259) / 3 - world.time));
    for (const [index, body] of now.entries()) near(distance(body, first[(index + 2 * third) % 3]), 0, 0.005);
  }
});

shows("birth-of-planets", "a few planets sweep up most of the dust", (world) => {
  const dust = sum(world.masses().slice(1));
  const bodies = balls(run(world, 30)).slice(1);
  within(bodies.length, 5, 100);
  const planets = bodies.sort((a, b) => b.mass - a.mass).slice(0, 10);
  within(sum(planets.map(({ mass }) => mass)) / dust, 0.6, 1);
});

shows("two-galaxies", "each loses stars to a long tail, and others to its neighbour", (world, begin) => {
  assert.equal(world.count, 6002);
  const [a, b, ...stars] = balls(run(begin("1,500 stars"), 15));
  for (const [home, other, own] of [
    [a, b, stars.slice(0, 750)],
    [b, a, stars.slice(750)],
  ]) {
    within(own.filter((star) => distance(star, home) > 3 && distance(star, other) > 3).length, 30, 300);
    within(own.filter((star) => distance(star, other) < 1.5).length, 20, 300);
  }
});

shows("mass-on-a-spring", "it bobs every two seconds from any depth, unless damped", (_, begin) => {
  for (const depth of [2.5, 1.2, 0.2]) {
    const world = begin();
    world.setBall(1, { position: [0, depth] });
    const tops = peaks(trace(world, 10, () => balls(world)[1].y));
    near((tops[4] - tops[0]) / 60, 4 * 2, 0.02);
  }
  near(balls(run(begin("Damped"), 30))[1].y, 6.6 - 2.8 - 9.81 / Math.PI ** 2, 0.002);
});

shows("double-pendulum", "a millimetre grows to metres within twenty seconds, and energy is kept", (world) => {
  const before = energy(world);
  const gaps = trace(world, 20, () => distance(balls(world)[2], balls(world)[4]));
  near(gaps[0], 0.001, 1e-5);
  assert.ok(Math.max(...gaps) > 4);
  near(energy(world) / before, 1, 0.01);
});

shows("soft-body", "the jelly squashes, and springs back into shape", (world) => {
  const diagonal = () => distance(balls(world)[0], balls(world)[41]);
  const rest = diagonal();
  const strains = trace(world, 10, () => Math.abs(diagonal() / rest - 1));
  assert.ok(Math.max(...strains) > 0.08);
  within(strains.at(-1), 0, 0.04);
});

shows("soft-body", "no ramp passes through either body", (world) => {
  const side = ([ax, ay], [bx, by], [x, y]) => Math.sign((bx - ax) * (y - ay) - (by - ay) * (x - ax));
  const straddles = ([a, b], [c, d]) => side(a, b, c) !== side(a, b, d);
  const [ramps, springs] = [world.walls().map(({ from, to }) => [from, to]), world.springs()];
  const crossings = trace(world, 20, () => {
    const places = balls(world).map(({ x, y }) => [x, y]);
    const links = springs.map(({ a, b }) => [places[a], places[b]]);
    return links.filter((link) => ramps.some((ramp) => straddles(ramp, link) && straddles(link, ramp))).length;
  });
  assert.equal(sum(crossings), 0);
});
