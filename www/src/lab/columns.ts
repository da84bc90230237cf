// The open values and the readings of a lesson, as the columns of its trials.

import { inSentence, type Message, msg, t } from "../language";
import { applies, type Properties, type Property, valueIn } from "../ui/properties";
import type { Part } from "./instruments";
import type { Lab } from "./lab";
import type { Input, Reading } from "./lesson";
import { momentName } from "./moments";
import { largest } from "./numbers";
import { numbersOf, partNamed, WORLD } from "./parts";
import { combinedUnit, type Heading, headingOf, ofPart, TIME } from "./quantities";

export interface Typed {
  part: Part;
  property: Property;
  /** Of the part, at the start. */
  properties: Properties;
  heading: Heading;
  value: unknown;
}

/** Nothing if the part is gone, or has no such value. */
export function typedValue({ instruments, sandbox }: Lab, { of, key, label }: Input): Typed | undefined {
  const part = partNamed(of) ?? WORLD;
  const properties = instruments.properties(part, true);
  const property = properties && numbersOf(part, key).find((each) => applies(each, properties));
  if (!properties || !property) return undefined;
  const own = t(property.label);
  const usual = part.kind === "world" ? own : ofPart(instruments.nameOf(part), inSentence(own));
  const heading = { label: label ? sandbox.wording(label) : usual, unit: property.unit };
  return { part, property, properties, heading, value: valueIn(properties, property) };
}

export function unitOf({ take, y, x }: Reading): string | undefined {
  if (take === "period") return TIME.unit;
  const [up, across] = [headingOf(y).unit, headingOf(x ?? "time").unit];
  return take === "slope" || take === "area" ? combinedUnit(up, take === "slope" ? "/" : "·", across) : up;
}

const TAKEN: Record<Exclude<Reading["take"], "value">, Message> = {
  change: msg("change of {quantity}"),
  mean: msg("mean {quantity}"),
  max: msg("greatest {quantity}"),
  min: msg("least {quantity}"),
  amplitude: msg("amplitude of {quantity}"),
  period: msg("period of {quantity}"),
  slope: msg("slope of {quantity}"),
  area: msg("area of {quantity}"),
};

/** What a reading with no label is called. */
export function usualLabel({ instruments }: Lab, { take, y, of, to = "now" }: Reading): string {
  const [quantity, part] = [inSentence(headingOf(y).label), instruments.nameOf(partNamed(of) ?? WORLD)];
  if (take !== "value") return ofPart(part, t(TAKEN[take], { quantity }));
  return ofPart(part, to === "now" ? quantity : t("{quantity} at {moment}", { quantity, moment: momentName(to) }));
}

/** No two are alike, nor like an open value's, since trials and their plot know a column by its label. */
export function readingHeadings(lab: Lab): Heading[] {
  const taken = new Set(lab.setup.inputs.map((input) => typedValue(lab, input)?.heading.label));
  return lab.setup.readings.map((reading) => {
    const wanted = reading.label ? lab.sandbox.wording(reading.label) : usualLabel(lab, reading);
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
