import { inSentence } from "../language";
import type { Instruments } from "./instruments";
import { ofPart, QUANTITIES, TIME, totalOf } from "./quantities";
import type { Table } from "./table";

const OF_BALLS = ["x", "y", "vx", "vy"] as const;
const OF_BODIES = [...OF_BALLS, "angle", "spin"] as const;
const OF_WORLD = ["px", "py", "kinetic", "potential", "lost"] as const;

/** A row for each step: the time, each recorded thing's position and velocity, a body's turning, and the world's totals. */
export function recordedTable(instruments: Instruments): Table {
  const ofThings = instruments.progress().tracked.flatMap((thing) =>
    (thing.kind === "body" ? OF_BODIES : OF_BALLS).map((quantity) => ({
      label: ofPart(instruments.nameOf(thing), quantity.length > 2 ? inSentence(QUANTITIES[quantity].label) : quantity),
      unit: QUANTITIES[quantity].unit,
      cells: instruments.column(thing, quantity),
    })),
  );
  const ofWorld = OF_WORLD.map((quantity) => ({
    label: totalOf(inSentence(QUANTITIES[quantity].label)),
    unit: QUANTITIES[quantity].unit,
    cells: instruments.column(null, quantity),
  }));
  return [
    { ...TIME, cells: instruments.times() },
    ...ofThings,
    ...ofWorld.filter(({ cells }) => cells.some(Number.isFinite)),
  ];
}
