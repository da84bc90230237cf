// What a few linked and resting balls, far from all the others, add to the cost of a step.

const ANNEX_WIDTH = 10;
const RADIUS = 0.25;

/** The scene with an empty room added on its right, behind a wall. */
function withAnnex(scene) {
  const { min, max } = scene.bounds;
  return {
    ...scene,
    bounds: { min, max: [max[0] + ANNEX_WIDTH, max[1]] },
    walls: [{ from: [max[0], min[1]], to: max }],
  };
}

/** The same, with a pendulum, a ball on a stiff spring and a ball that leans on the far edge in that room. */
function withOddments(scene) {
  const [left, top] = scene.bounds.max;
  const balls = [...scene.balls];
  const add = (x, more) => balls.push({ position: [left + x, top - 5], radius: RADIUS, ...more }) - 1;
  const swinging = { velocity: [0.1, 1] };
  const [pivot, bob] = [add(2, { pinned: true }), add(3, swinging)];
  const [anchor, weight] = [add(6, { pinned: true }), add(7, swinging)];
  const leaning = add(ANNEX_WIDTH - RADIUS);
  const springs = [
    { a: anchor, b: weight, stiffness: 5e4 },
    // Far longer than the room, so that it presses its ball on the edge even where there is no gravity.
    { a: anchor, b: leaning, stiffness: 1, length: 100 },
  ];
  return { ...withAnnex(scene), balls, rods: [{ a: pivot, b: bob }], springs };
}

/** An engine as two rivals: one adds the oddments to its scene, and one only their room. Quality leaves them out. */
export const withAndWithoutOddments = ({ title, start }) => [
  { title, start: (scene, options) => start(withOddments(scene), options) },
  { title: `${title}, without`, start: (scene, options) => start(withAnnex(scene), options) },
];
