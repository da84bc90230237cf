// The keys of the set-up that make a lesson. docs/lab.md lists them.

import { msg } from "../language";
import type { Vector } from "./instruments";
import { isId, isNumber, keyIn, keysOf, listOf, pointsOf, positive, textOf } from "./json";
import { numbersOf, type PartName, partNamed, type Value } from "./parts";
import { QUANTITIES, type Quantity } from "./quantities";

export const [MOST_VALUES, MOST_READINGS, MOST_GATES] = [12, 12, 6];

/** The keys are those of `Take` in src/lab/reading.rs. */
export const TAKES = {
  value: msg("Value"),
  change: msg("Change"),
  mean: msg("Mean"),
  max: msg("Greatest"),
  min: msg("Least"),
  amplitude: msg("Amplitude"),
  period: msg("Period"),
  slope: msg("Slope"),
  area: msg("Area"),
};

/** Besides "none", the keys are those of `Law` in src/lab/fit.rs. */
export const FITS = {
  none: msg("No fit"),
  line: msg("Line: a·x + b"),
  square: msg("Square: a·x² + b"),
  root: msg("Root: a·√x + b"),
  inverse: msg("Inverse: a/x + b"),
  power: msg("Power: a·xᵇ"),
};

/** The sections of the panel that a lesson may leave out. */
export const SECTIONS = {
  inspector: msg("Inspector"),
  orbit: msg("Orbit"),
  impacts: msg("Impacts"),
  peaks: msg("Peaks"),
  gates: msg("Table of photogates"),
  stopwatch: msg("Stopwatch"),
};
export type SectionName = keyof typeof SECTIONS;

/** A time, "start" or "now", or a numbered event, as in "gate 1", "impact 1", "rebound 1" or "peak 2". */
export type Moment = number | string;
const MOMENT = /^(start|now|(gate|impact|rebound|peak) [1-9]\d{0,3})$/;

/** An open value. With no label, it goes by its part and its property. */
export interface Input extends Value {
  label?: string;
}

export interface Reading {
  label?: string;
  take: keyof typeof TAKES;
  y: Quantity | "time";
  of: PartName;
  /** What a slope or an area is against, if not time. */
  x?: Quantity;
  from?: Moment;
  to?: Moment;
}

/** `x` and `y` are the labels of columns. */
export interface TrialPlot {
  x: string;
  y: string;
  fit: keyof typeof FITS;
}

export interface Lesson {
  shows: SectionName[];
  inputs: Input[];
  readings: Reading[];
  gates: Vector[][];
  plot: TrialPlot | null;
  stopAt: number | null;
  locked: boolean;
  hidden: Value[];
  /** The standard deviation of a reading, as a share of it. */
  noise: number | null;
  seed: number;
  student: string;
  answers: string;
}

export function readLesson(keys: Record<string, unknown>): Lesson {
  const { x, y, fit } = keysOf(keys.plot);
  const isShown = (name: string): boolean =>
    Array.isArray(keys.shows) ? keys.shows.includes(name) : name !== "stopwatch";
  return {
    shows: (Object.keys(SECTIONS) as SectionName[]).filter(isShown),
    inputs: listOf(keys.inputs).flatMap(readValue).slice(0, MOST_VALUES),
    readings: listOf(keys.readings).flatMap(readReading).slice(0, MOST_READINGS),
    gates: listOf(keys.gates)
      .map((beam) => pointsOf(beam, 2))
      .filter((beam) => beam !== null)
      .slice(0, MOST_GATES),
    plot: keys.plot ? { x: textOf(x), y: textOf(y), fit: keyIn(FITS, fit) ?? "none" } : null,
    stopAt: positive(keys.stopAt),
    locked: keys.locked === true,
    hidden: listOf(keys.hidden).flatMap(readValue).slice(0, MOST_VALUES),
    noise: positive(keys.noise),
    seed: isId(keys.seed) ? keys.seed : 0,
    student: textOf(keys.student),
    answers: textOf(keys.answers),
  };
}

function readValue(value: unknown): Input[] {
  const { of, key, label } = keysOf(value);
  const part = partNamed(of);
  if (!part || numbersOf(part, textOf(key)).length === 0) return [];
  return [{ of: textOf(of), key: textOf(key), label: textOf(label) || undefined }];
}

function readReading(reading: unknown): Reading[] {
  const { label, take, y, of = "world", x, from, to } = keysOf(reading);
  const moment = (value: unknown): Moment | undefined => (isNumber(value) ? value : MOMENT.exec(textOf(value))?.[0]);
  const quantity = y === "time" ? y : keyIn(QUANTITIES, y);
  if (!quantity || !partNamed(of)) return [];
  const own = { take: keyIn(TAKES, take) ?? "value", y: quantity, of: textOf(of), x: keyIn(QUANTITIES, x) } as const;
  return [{ label: textOf(label) || undefined, ...own, from: moment(from), to: moment(to) }];
}
