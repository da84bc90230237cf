// The open values and the readings of a lesson, as the columns of its trials.

import { applies, type Properties, type Property, valueIn } from "../ui/properties";
import type { Part } from "./instruments";
import type { Lab } from "./lab";
import { type Input, type Reading, TAKES } from "./lesson";
import { largest } from "./numbers";
import { numbersOf, partNamed, WORLD } from "./parts";
import { combinedUnit, type Heading, headingOf, TIME } from "./quantities";

export interface Typed {
  part: Part;
  property: Property;
  /** Of the part, at the start. */
  properties: Properties;
  heading: Heading;
  value: unknown;
}

/** Nothing if the part is gone, or has no such value. */
export function typedValue({ instruments }: Lab, { of, key, label }: Input): Typed | undefined {
  const part = partNamed(of) ?? WORLD;
  const properties = instruments.properties(part, true);
  const property = properties && numbersOf(part, key).find((each) => applies(each, properties));
  if (!properties || !property) return undefined;
  const usual = part.kind === "world" ? property.label : `${instruments.nameOf(part)} ${property.label.toLowerCase()}`;
  const heading = { label: label ?? usual, unit: property.unit };
  return { part, property, properties, heading, value: valueIn(properties, property) };
}

export function unitOf({ take, y, x }: Reading): string | undefined {
  if (take === "period") return TIME.unit;
  const [up, across] = [headingOf(y).unit, headingOf(x ?? "time").unit];
  return take === "slope" || take === "area" ? combinedUnit(up, take === "slope" ? "/" : "·", across) : up;
}

/** What a reading with no label is called. */
export function usualLabel({ instruments }: Lab, { take, y, of, to }: Reading): string {
  const [quantity, part] = [headingOf(y).label.toLowerCase(), partNamed(of) ?? WORLD];
  const joined = take === "value" ? quantity : `${TAKES[take]}${/mean|max|min/.test(take) ? "" : " of"} ${quantity}`;
  const when =
    take === "value" && to !== undefined && to !== "now" ? ` at ${to}${typeof to === "number" ? " s" : ""}` : "";
  return `${instruments.nameOf(part)} ${joined.toLowerCase()}${when}`;
}

/** No two are alike, nor like an open value's, since trials and their plot know a column by its label. */
export function readingHeadings(lab: Lab): Heading[] {
  const taken = new Set(lab.setup.inputs.map((input) => typedValue(lab, input)?.heading.label));
  return lab.setup.readings.map((reading) => {
    const wanted = reading.label ?? usualLabel(lab, reading);
    let label = wanted;
    for (let copy = 2; taken.has(label); copy++) label = `${wanted} (${copy})`;
    taken.add(label);
    return { label, unit: unitOf(reading) };
  });
}

/** `value` as the result at this `index` reads in this `trial`. The same seed gives the same noise to everyone. */
export function withNoise({ setup, instruments }: Lab, value: number, trial: number, index: number): number {
  return setup.noise ? value * (1 + setup.noise * instruments.noise([setup.seed, trial, index])) : value;
}

/** The coordinate of the chosen thing that has gone to and fro the most. */
export function swinging({ instruments, chosen }: Lab): "x" | "y" {
  const [across, up] = (["vx", "vy"] as const).map((quantity) => largest([instruments.column(chosen, quantity)]));
  return up > across ? "y" : "x";
}
