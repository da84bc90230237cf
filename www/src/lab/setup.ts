// The lab's set-up, which a scene keeps under its key `lab`. docs/teachers.md lists the keys.

import { KINDS, type Part, type Vector } from "./instruments";
import { QUANTITIES, type Quantity } from "./quantities";

export const MOST_GRAPHS = 4;
export const TABS = ["measure", "trials", "overlays", "export"] as const;
const FOLDS = ["note", "orbit", "impacts", "graphs", "peaks"] as const;
export type Fold = (typeof FOLDS)[number];

export interface Graph {
  /** A quantity, energy by kind, or the histogram of speeds. */
  y: Quantity | "energy" | "speeds";
  x: Quantity | "time";
  /** The chosen ball or body, each that is recorded, or the whole world. */
  of: "ball" | "each" | "world";
}

export interface Setup {
  open: boolean;
  paused: boolean;
  tab: (typeof TABS)[number];
  /** What the inspector shows, if not the chosen ball or body. */
  part: Part | null;
  ball: number | null;
  /** Chosen, if no ball is. */
  body: number | null;
  /** Which values the inspector shows. By default the start's, until the run holds edits that a reset would drop. */
  editing: "start" | "now" | null;
  graphs: Graph[];
  folded: Fold[];
  pauseAtImpacts: boolean;
  velocity: boolean;
  momentum: boolean;
  acceleration: boolean;
  centerOfMass: boolean;
  grid: boolean;
  strobe: number | null;
  ruler: [Vector, Vector] | null;
}

const QUANTITY_KEYS = Object.keys(QUANTITIES) as Quantity[];
/** As for any number in a scene. */
const LARGEST = 1e60;

const keysOf = (value: unknown): Record<string, unknown> => Object(value);
const listOf = (value: unknown): unknown[] => (Array.isArray(value) ? value : []);
const oneOf = <Value>(values: readonly Value[], value: unknown): Value | undefined => values.find((v) => v === value);
const isId = (value: unknown): value is number => typeof value === "number" && value === value >>> 0;
const isNumber = (value: unknown): value is number => typeof value === "number" && Math.abs(value) <= LARGEST;
const isPair = (value: unknown, isItem: (item: unknown) => boolean): boolean =>
  listOf(value).length === 2 && listOf(value).every(isItem);

/** Anyone may have written it, so a key that makes no sense takes its default. */
export function readSetup(lab: unknown): Setup {
  const keys = keysOf(lab);
  const [part, kind] = [keysOf(keys.part), oneOf(KINDS, keysOf(keys.part).kind)];
  const id = part.id ?? 0;
  return {
    open: keys.open === true,
    paused: keys.paused === true,
    tab: oneOf(TABS, keys.tab) ?? "measure",
    part: kind && isId(id) ? { kind, id } : null,
    ball: isId(keys.ball) ? keys.ball : null,
    body: isId(keys.body) ? keys.body : null,
    editing: oneOf(["start", "now"] as const, keys.editing) ?? null,
    graphs: (Array.isArray(keys.graphs) ? keys.graphs : [{}]).slice(0, MOST_GRAPHS).map(readGraph),
    folded: FOLDS.filter((fold) => listOf(keys.folded).includes(fold)),
    pauseAtImpacts: keys.pauseAtImpacts === true,
    velocity: keys.velocity === true,
    momentum: keys.momentum === true,
    acceleration: keys.acceleration === true,
    centerOfMass: keys.centerOfMass === true,
    grid: keys.grid === true,
    strobe: isNumber(keys.strobe) && keys.strobe > 0 ? keys.strobe : null,
    ruler: isPair(keys.ruler, (end) => isPair(end, isNumber)) ? (keys.ruler as [Vector, Vector]) : null,
  };
}

function readGraph(graph: unknown): Graph {
  const { y, x, of } = keysOf(graph);
  return {
    y: oneOf([...QUANTITY_KEYS, "energy", "speeds"] as const, y) ?? "energy",
    x: oneOf(QUANTITY_KEYS, x) ?? "time",
    of: oneOf(["ball", "each"] as const, of) ?? "world",
  };
}

/** Only what differs from the defaults. */
export function writeSetup(setup: Setup): Partial<Setup> {
  const usual = keysOf(readSetup(null));
  const own = Object.entries(setup).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]));
  return Object.fromEntries(own);
}
