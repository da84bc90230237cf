// The lab's set-up, which a scene keeps under its key `lab`. docs/lab.md lists the keys.

import type { Part, Vector } from "./instruments";
import { isId, isVector, keyIn, keysOf, listOf, oneOf, pointsOf, positive, textOf } from "./json";
import { type Lesson, readLesson } from "./lesson";
import { KINDS, type PartName, partNamed } from "./parts";
import { QUANTITIES, type Quantity } from "./quantities";

export const MOST_GRAPHS = 4;
export const TABS = ["measure", "trials", "overlays", "lesson", "export"] as const;
const FOLDS = ["note", "readings", "gates", "orbit", "impacts", "graphs", "peaks"] as const;
export type Fold = (typeof FOLDS)[number];

export interface Graph {
  /** A quantity, energy by kind, or the histogram of speeds. */
  y: Quantity | "energy" | "speeds";
  x: Quantity | "time";
  /** The chosen ball or body, each that is recorded, or a part by name. */
  of: "ball" | "each" | PartName;
  /** The times between which its slope and its area are read. */
  span?: Vector;
}

export interface Setup extends Lesson {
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
  freeBody: boolean;
  velocity: boolean;
  momentum: boolean;
  acceleration: boolean;
  centerOfMass: boolean;
  grid: boolean;
  strobe: number | null;
  /** Its two ends. */
  ruler: Vector[] | null;
  /** The end of one arm, the corner, and the end of the other. */
  protractor: Vector[] | null;
}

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
    freeBody: keys.freeBody === true,
    velocity: keys.velocity === true,
    momentum: keys.momentum === true,
    acceleration: keys.acceleration === true,
    centerOfMass: keys.centerOfMass === true,
    grid: keys.grid === true,
    strobe: positive(keys.strobe),
    ruler: pointsOf(keys.ruler, 2),
    protractor: pointsOf(keys.protractor, 3),
    ...readLesson(keys),
  };
}

function readGraph(graph: unknown): Graph {
  const { y, x, of, span } = keysOf(graph);
  return {
    y: keyIn(QUANTITIES, y) ?? (y === "speeds" ? y : "energy"),
    x: keyIn(QUANTITIES, x) ?? "time",
    of: of === "ball" || of === "each" || partNamed(of) ? textOf(of) : "world",
    span: isVector(span) ? span : undefined,
  };
}

/** Only what differs from the defaults. */
export function writeSetup(setup: Setup): Partial<Setup> {
  const usual = keysOf(readSetup(null));
  const own = Object.entries(setup).filter(([key, value]) => JSON.stringify(value) !== JSON.stringify(usual[key]));
  return Object.fromEntries(own);
}
