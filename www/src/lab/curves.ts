// From a graph's set-up to its numbers.

import { inSentence, type Message, msg, t } from "../language";
import { impulseOn } from "./impacts";
import type { Part, Peak } from "./instruments";
import type { Lab } from "./lab";
import { largest } from "./numbers";
import { isSame, isThing, partNamed } from "./parts";
import { GROUPS, type Heading, jitters, ofPart, QUANTITIES, type Quantity, TIME } from "./quantities";
import type { Graph } from "./setup";
import type { Table } from "./table";

export interface Curve {
  label: string;
  /** As in CSS; the colour of text if not given. */
  color?: string;
  style?: "dashed" | "filled" | "shaded" | "ghost" | "points";
  /** NaN leaves a gap. */
  x: Float64Array;
  y: Float64Array;
  /** Whether a trial keeps it as a ghost. */
  main?: boolean;
  /** What it is of: a part, or else the world. */
  source?: { part: Part | null; quantity: Quantity };
}

export interface Chart {
  x: Heading;
  y: Heading;
  curves: Curve[];
  table: Table;
  peaks: Peak[];
  /** On a graph of force: what each rigid impact gave, which took no time. */
  impulses?: Peak[];
}

const SLIGHT = 0.002;

const ENERGIES: [Quantity, Message, string | undefined][] = [
  ["translation", msg("Kinetic", "kind of energy"), "#f2704b"],
  ["rotation", msg("Spin", "kind of energy"), "#d98fc0"],
  ["gravity", msg("Gravity", "kind of energy"), "#56b4e9"],
  ["attraction", msg("Attraction", "kind of energy"), "#7d8cf0"],
  ["springs", msg("Springs", "kind of energy"), "#2fc49a"],
  ["electricEnergy", msg("Electric", "kind of energy"), "#ffb545"],
  ["buoyancyEnergy", msg("Buoyancy", "kind of energy"), "#3f8f9f"],
  ["appliedEnergy", msg("Applied", "kind of energy"), "#b08a5a"],
  ["lost", msg("Lost", "kind of energy"), "#8793a0"],
  ["mechanical", msg("Mechanical", "kind of energy"), undefined],
];

/** One line of a graph: a quantity of a part, or of the world. */
interface Line extends Omit<Curve, "x" | "y"> {
  thing: Part | null;
  quantity: Quantity;
}

export function chartOf(lab: Lab, graph: Graph): Chart {
  if (graph.y === "speeds") return histogram(lab);
  const { instruments } = lab;
  const [times, across] = [instruments.times(), graph.x];
  const x = across === "time" ? TIME : QUANTITIES[across];
  const y = graph.y === "energy" ? { label: t("Energy"), unit: "J" } : QUANTITIES[graph.y];
  const lines = graph.y === "energy" ? energyLines(lab, graph) : quantityLines(lab, graph, graph.y);
  const curves = lines
    .map((line) => ({
      ...line,
      source: { part: line.thing, quantity: line.quantity },
      x: across === "time" ? times : instruments.column(line.thing, across),
      y: instruments.column(line.thing, line.quantity),
    }))
    // A kind of energy that the scene lacks would only crowd the legend.
    .filter(
      ({ quantity, y }) => graph.y !== "energy" || /translation|lost|mechanical/.test(quantity) || largest([y]) > 0,
    );

  const column = (curve: Curve, { label, unit }: Heading, cells: Float64Array): Table[number] => ({
    label: ofPart(curve.label, inSentence(label)),
    unit,
    cells,
  });
  const columns = curves.flatMap((curve) => [
    ...(across === "time" ? [] : [column(curve, x, curve.x)]),
    column(curve, y, curve.y),
  ]);
  const table = [{ ...TIME, cells: times }, ...columns];
  return { x, y, curves, table, peaks: peaksOf(lab, graph), impulses: notable(impulsesOf(lab, graph), curves) };
}

/** The one part that a graph is of. Null stands for the world. */
function subjectOf({ chosen }: Lab, { of }: Graph): Part | null | undefined {
  return of === "world" ? null : ((of === "ball" ? chosen : partNamed(of)) ?? undefined);
}

/** Leaves out those that are lost beside the others, or beside the area under the first curve. */
function notable(impulses: Peak[], [curve]: Curve[]): Peak[] {
  if (impulses.length === 0 || !curve) return [];
  const area = curve.y.reduce((sum, y, row) => sum + (Math.abs(y * (curve.x[row] - curve.x[row - 1])) || 0), 0);
  const least = SLIGHT * Math.max(area, largest([impulses.map(({ value }) => value)]));
  return impulses.filter(({ value }) => Math.abs(value) >= least);
}

function impulsesOf(lab: Lab, graph: Graph): Peak[] {
  const [subject, { instruments }] = [graph.of === "each" ? lab.chosen : subjectOf(lab, graph), lab];
  if (!subject || graph.x !== "time" || !["fx", "fy", "force"].includes(graph.y)) return [];
  return instruments.impacts(0, instruments.progress().impacts).flatMap(({ time, parties }) => {
    const party = parties.find((each) => isSame(each, subject));
    const [x, y] = party ? impulseOn(party) : [0, 0];
    const value = graph.y === "fx" ? x : graph.y === "fy" ? y : Math.hypot(x, y);
    return value ? [{ time, value }] : [];
  });
}

/** Only a graph of one curve against time has peaks to mark. */
export function peaksOf(lab: Lab, graph: Graph): Peak[] {
  const [{ y, x }, subject] = [graph, subjectOf(lab, graph)];
  const isRough = jitters(y) || y in GROUPS.GAS;
  if (y === "energy" || y === "speeds" || x !== "time" || subject === undefined || isRough) return [];
  return lab.instruments.peaks(subject, y);
}

function energyLines(lab: Lab, graph: Graph): Line[] {
  const thing = subjectOf(lab, graph) ?? null;
  return ENERGIES.map(([quantity, label, color]) => {
    const main = quantity === "mechanical";
    return { thing, quantity, label: t(label), color, main, style: main ? "dashed" : undefined };
  });
}

function quantityLines({ instruments, chosen }: Lab, { of, x }: Graph, quantity: Quantity): Line[] {
  const adds = QUANTITIES[quantity].adds;
  if (of === "world")
    return [
      { thing: null, quantity, label: adds ? t("Total") : quantity in GROUPS.GAS ? t("Gas") : t("World"), main: true },
    ];
  const part = partNamed(of);
  if (part) {
    const color = (isThing(part) && instruments.face(part)?.color) || undefined;
    return [{ thing: part, quantity, label: instruments.nameOf(part), color, main: true }];
  }
  const faces = instruments.progress().tracked.filter((face) => of === "each" || isSame(face, chosen));
  const lines: Line[] = faces.map((face) => ({
    thing: face,
    quantity,
    label: instruments.nameOf(face),
    color: face.color,
    main: isSame(face, chosen),
  }));
  const total: Line = { thing: null, quantity, label: t("Total"), style: "dashed" };
  return of === "each" && adds && x === "time" ? [...lines, total] : lines;
}

function histogram({ instruments, sandbox }: Lab): Chart {
  const label = sandbox.view.world.poses().length > 0 ? t("Things") : t("Balls");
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
        label: t("Maxwell"),
        main: true,
        x: Float64Array.from(curve, (_, point) => point * step),
        y: Float64Array.from(curve),
      },
    ],
    table: [
      { label: t("Speed from"), unit: "m/s", cells: edges },
      { label: t("Speed to"), unit: "m/s", cells: edges.map((edge) => edge + binWidth) },
      { label, cells: counts },
      { label: t("Maxwell"), cells: expected },
    ],
    peaks: [],
  };
}
