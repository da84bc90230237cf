// How right a result is. Every engine is measured here, from its balls' state alone.

const massOf = (ball) => ball.mass ?? Math.PI * ball.radius ** 2;

/** `balls`, with the state that `world` gives them now. */
export async function observe(world, balls) {
  const { positions, velocities, spins } = await world.state();
  const pair = (values, index) => [values[2 * index], values[2 * index + 1]];
  return balls.map((ball, i) => ({
    ...ball,
    position: pair(positions, i),
    velocity: pair(velocities, i),
    spin: spins[i],
  }));
}

const speed = ({ velocity = [0, 0] }) => Math.hypot(...velocity);

export function kineticEnergy(balls) {
  const twice = (ball) => massOf(ball) * (speed(ball) ** 2 + 0.5 * (ball.radius * (ball.spin ?? 0)) ** 2);
  return balls.reduce((sum, ball) => sum + twice(ball) / 2, 0);
}

export const rmsSpeed = (balls) => Math.sqrt(balls.reduce((sum, ball) => sum + speed(ball) ** 2, 0) / balls.length);

export const separation = ({ position: [x, y] }, { position }) => Math.hypot(position[0] - x, position[1] - y);

/** The worst error in the length of a rod, over that length. */
export const rodError = (balls, rods) =>
  rods.reduce((worst, { a, b, length }) => Math.max(worst, Math.abs(separation(balls[a], balls[b]) / length - 1)), 0);

/** The distance from a ball's centre to the nearest edge; negative outside. */
const clearance = ({ position: [x, y] }, { min, max }) => Math.min(x - min[0], y - min[1], max[0] - x, max[1] - y);

export const escapees = (balls, bounds) => balls.filter((ball) => !(clearance(ball, bounds) >= 0)).length;

/** The mean and the worst depth, over the smaller radius, among the balls that overlap each other or an edge. */
export function overlap(balls, bounds) {
  const depths = { count: 0, sum: 0, worst: 0 };
  const note = (depth) => {
    if (!(depth > 0)) return;
    depths.count += 1;
    depths.sum += depth;
    depths.worst = Math.max(depths.worst, depth);
  };
  const left = (ball) => ball.position[0] - ball.radius;
  const sorted = balls.filter((ball) => clearance(ball, bounds) >= 0).sort((a, b) => left(a) - left(b));
  sorted.forEach((ball, index) => {
    const [x, y] = ball.position;
    note(1 - clearance(ball, bounds) / ball.radius);
    for (let next = index + 1; next < sorted.length && left(sorted[next]) < x + ball.radius; next++) {
      const { position, radius } = sorted[next];
      const distance = Math.sqrt((position[0] - x) ** 2 + (position[1] - y) ** 2);
      note((ball.radius + radius - distance) / Math.min(ball.radius, radius));
    }
  });
  return { mean: depths.sum / (depths.count || 1), worst: depths.worst };
}

/** The rms relative error of an engine's attraction, read from a brief fall from rest, on a sample of the balls. */
export async function forceError(engine, scene) {
  const [dt, samples] = [1e-4, 400];
  const world = await engine.start({ ...scene, dt, balls: scene.balls.map(({ velocity, ...still }) => still) });
  await world.step();
  const sample = (await observe(world, scene.balls)).slice(0, samples);
  world.free();
  const squares = sample.map(({ velocity }, index) => {
    const exact = directPull(scene.balls[index].position, scene);
    return (Math.hypot(velocity[0] / dt - exact[0], velocity[1] / dt - exact[1]) / Math.hypot(...exact)) ** 2;
  });
  return Math.sqrt(squares.reduce((sum, square) => sum + square) / squares.length);
}

function directPull([x, y], { balls, attraction }) {
  const pull = [0, 0];
  for (const ball of balls) {
    const [dx, dy] = [ball.position[0] - x, ball.position[1] - y];
    const strength = (attraction.G * massOf(ball)) / Math.sqrt((dx ** 2 + dy ** 2 + attraction.softening ** 2) ** 3);
    pull[0] += strength * dx;
    pull[1] += strength * dy;
  }
  return pull;
}
