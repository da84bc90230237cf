// From a graph's set-up to its numbers.

import { isSame, type Peak, type Thing } from "./instruments";
import type { Lab } from "./lab";
import { largest } from "./numbers";
import { type Heading, QUANTITIES, type Quantity, TIME } from "./quantities";
import type { Graph } from "./setup";
import type { Table } from "./table";

export interface Curve {
  label: string;
  /** As in CSS; the colour of text if not given. */
  color?: string;
  style?: "dashed" | "filled" | "ghost";
  /** NaN leaves a gap. */
  x: Float64Array;
  y: Float64Array;
  /** Whether a trial keeps it as a ghost. */
  main?: boolean;
}

export interface Chart {
  x: Heading;
  y: Heading;
  curves: Curve[];
  table: Table;
  peaks: Peak[];
}

const ENERGIES: [Quantity, string, string | undefined][] = [
  ["translation", "Kinetic", "#f2704b"],
  ["rotation", "Spin", "#d98fc0"],
  ["gravity", "Gravity", "#56b4e9"],
  ["attraction", "Attraction", "#7d8cf0"],
  ["springs", "Springs", "#2fc49a"],
  ["lost", "Lost", "#8793a0"],
  ["mechanical", "Mechanical", undefined],
];

/** One line of a graph: a quantity of a ball or a body, or of the world. */
interface Line extends Omit<Curve, "x" | "y"> {
  thing: Thing | null;
  quantity: Quantity;
}

export function chartOf(lab: Lab, graph: Graph): Chart {
  if (graph.y === "speeds") return histogram(lab);
  const { instruments } = lab;
  const [times, across] = [instruments.times(), graph.x];
  const x = across === "time" ? TIME : QUANTITIES[across];
  const y = graph.y === "energy" ? { label: "Energy", unit: "J" } : QUANTITIES[graph.y];
  const lines = graph.y === "energy" ? energyLines(lab, graph) : quantityLines(lab, graph, graph.y);
  const curves = lines
    .map((line) => ({
      ...line,
      x: across === "time" ? times : instruments.column(line.thing, across),
      y: instruments.column(line.thing, line.quantity),
    }))
    // A kind of energy that the scene lacks would only crowd the legend.
    .filter(
      ({ quantity, y }) => graph.y !== "energy" || /translation|lost|mechanical/.test(quantity) || largest([y]) > 0,
    );

  const column = (curve: Curve, { label, unit }: Heading, cells: Float64Array): Table[number] => ({
    label: `${curve.label} ${label.toLowerCase()}`,
    unit,
    cells,
  });
  const columns = curves.flatMap((curve) => [
    ...(across === "time" ? [] : [column(curve, x, curve.x)]),
    column(curve, y, curve.y),
  ]);
  return { x, y, curves, table: [{ ...TIME, cells: times }, ...columns], peaks: peaksOf(lab, graph) };
}

/** Only a graph of one curve against time has peaks to mark. */
export function peaksOf({ instruments, chosen }: Lab, { y, x, of }: Graph): Peak[] {
  if (y === "energy" || y === "speeds" || x !== "time" || of === "each") return [];
  if (of === "world") return instruments.peaks(null, y);
  return chosen ? instruments.peaks(chosen, y) : [];
}

function energyLines({ chosen }: Lab, { of }: Graph): Line[] {
  const thing = of === "ball" ? chosen : null;
  return ENERGIES.map(([quantity, label, color]) => {
    const main = quantity === "mechanical";
    return { thing, quantity, label, color, main, style: main ? "dashed" : undefined };
  });
}

function quantityLines({ instruments, chosen }: Lab, { of, x }: Graph, quantity: Quantity): Line[] {
  const adds = "adds" in QUANTITIES[quantity];
  if (of === "world") return [{ thing: null, quantity, label: adds ? "Total" : "World", main: true }];
  const faces = instruments.progress().tracked.filter((face) => of === "each" || isSame(face, chosen));
  const lines: Line[] = faces.map((face) => ({
    thing: face,
    quantity,
    label: instruments.nameOf(face),
    color: face.color,
    main: isSame(face, chosen),
  }));
  const total: Line = { thing: null, quantity, label: "Total", style: "dashed" };
  return of === "each" && adds && x === "time" ? [...lines, total] : lines;
}

function histogram({ instruments, sandbox }: Lab): Chart {
  const label = sandbox.view.world.poses().length > 0 ? "Things" : "Balls";
  const { binWidth, counts, expected, curve } = instruments.speeds();
  const edges = counts.map((_, bin) => bin * binWidth);
  const outline = counts.flatMap((count, bin) =>
    [0, count, count, 0].map((height, corner) => [(bin + (corner < 2 ? 0 : 1)) * binWidth, height]),
  );
  const step = (counts.length * binWidth) / (curve.length - 1);
  return {
    x: QUANTITIES.speed,
    y: { label },
    curves: [
      {
        label,
        color: "#56b4e9",
        style: "filled",
        x: Float64Array.from(outline, ([speed]) => speed),
        y: Float64Array.from(outline, ([, height]) => height),
      },
      {
        label: "Maxwell",
        main: true,
        x: Float64Array.from(curve, (_, point) => point * step),
        y: Float64Array.from(curve),
      },
    ],
    table: [
      { label: "Speed from", unit: "m/s", cells: edges },
      { label: "Speed to", unit: "m/s", cells: edges.map((edge) => edge + binWidth) },
      { label, cells: counts },
      { label: "Maxwell", cells: expected },
    ],
    peaks: [],
  };
}
