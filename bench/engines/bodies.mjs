// What the game engines have in common: a body for each ball, a joint for each rod, and slabs for the edges.

/** The material of a workload: that of its first ball or body. */
export function materialOf(scene) {
  const { restitution, friction } = (scene.balls ?? scene.bodies)[0];
  return { restitution, friction };
}

/** Four rectangles round the bounds, thick enough that nothing is pressed through. */
export function slabs({ min, max }) {
  const [x, y] = [(min[0] + max[0]) / 2, (min[1] + max[1]) / 2];
  const [halfWidth, halfHeight, half] = [max[0] - x, max[1] - y, 5];
  return [-1, 1].flatMap((side) => [
    { centre: [x + side * (halfWidth + half), y], halves: [half, halfHeight + 2 * half] },
    { centre: [x, y + side * (halfHeight + half)], halves: [halfWidth + 2 * half, half] },
  ]);
}

/**
 * A world of bodies, numbered as Carom numbers balls. `read` gives a body's `[x, y, vx, vy, spin]`, and `join` holds
 * the centres of two bodies a length apart.
 */
export function worldOf({ balls = [], rods = [] }, { create, destroy, join, read, step, free }) {
  const bodies = new Map();
  let ids = 0;
  const add = (ball) => {
    bodies.set(ids, create({ velocity: [0, 0], ...ball }));
    return ids++;
  };
  const remove = (id) => {
    destroy(bodies.get(id));
    bodies.delete(id);
  };
  const state = () => {
    const rows = Array.from(bodies.values(), read);
    const columns = (from, to) => rows.flatMap((row) => row.slice(from, to));
    return { positions: columns(0, 2), velocities: columns(2, 4), spins: columns(4, 5) };
  };
  balls.forEach(add);
  for (const { a, b, length } of rods) join(bodies.get(a), bodies.get(b), length);
  return { add, remove, state, step, free };
}
