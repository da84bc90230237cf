import type { Instruments } from "./instruments";
import { QUANTITIES, TIME } from "./quantities";
import type { Table } from "./table";

const OF_BALLS = ["x", "y", "vx", "vy"] as const;
const OF_WORLD = ["px", "py", "kinetic", "potential", "lost"] as const;

/** A row for each step: the time, each recorded ball's position and velocity, and the world's totals. */
export function recordedTable(instruments: Instruments): Table {
  const ofBalls = instruments.progress().tracked.flatMap(({ id }) =>
    OF_BALLS.map((quantity) => ({
      label: `${instruments.nameOfBall(id)} ${quantity}`,
      unit: QUANTITIES[quantity].unit,
      cells: instruments.column(id, quantity),
    })),
  );
  const ofWorld = OF_WORLD.map((quantity) => ({
    label: `Total ${QUANTITIES[quantity].label.toLowerCase()}`,
    unit: QUANTITIES[quantity].unit,
    cells: instruments.column(null, quantity),
  }));
  return [
    { ...TIME, cells: instruments.times() },
    ...ofBalls,
    ...ofWorld.filter(({ cells }) => cells.some(Number.isFinite)),
  ];
}
