// What the inspector offers for each kind of part, and where a scene keeps it.

import type { Part, Properties } from "./instruments";
import type { Heading } from "./quantities";

export interface Property extends Heading {
  key: string;
  /** An axis of a vector, or a key of an object. */
  within?: 0 | 1 | string;
  /** A number unless it says otherwise. */
  type?: "text" | "color" | "switch";
  /** What it means to leave it empty, where that is allowed. */
  blank?: string;
  /** Whether it is shown only under "More". */
  minor?: boolean;
}

const vector = (label: string, key: string, unit: string): Property[] => [
  { label: `${label} x`, key, within: 0, unit },
  { label: `${label} y`, key, within: 1, unit },
];
const minor = (...properties: Property[]): Property[] => properties.map((each) => ({ ...each, minor: true }));

export const PROPERTIES: Record<Part["kind"], Property[]> = {
  ball: [
    { label: "Mass", key: "mass", unit: "kg" },
    ...vector("Velocity", "velocity", "m/s"),
    { label: "Restitution", key: "restitution" },
    ...vector("Position", "position", "m"),
    ...minor(
      { label: "Name", key: "name", type: "text", blank: "none" },
      { label: "Radius", key: "radius", unit: "m" },
      { label: "Friction", key: "friction" },
      { label: "Spin", key: "spin", unit: "rad/s" },
      { label: "Angle", key: "angle", unit: "rad" },
      { label: "Inertia", key: "inertia", unit: "×mr²" },
      { label: "Rolling friction", key: "rolling" },
      { label: "Lifetime", key: "lifetime", unit: "s", blank: "endless" },
      { label: "Colour", key: "color", type: "color" },
      { label: "Pinned", key: "pinned", type: "switch" },
    ),
  ],
  wall: [
    ...vector("From", "from", "m"),
    { label: "Restitution", key: "restitution", blank: "the ball's" },
    ...vector("To", "to", "m"),
    { label: "Friction", key: "friction", blank: "the ball's" },
  ],
  spring: [
    { label: "Stiffness", key: "stiffness", unit: "N/m" },
    { label: "Rest length", key: "length", unit: "m" },
    { label: "Damping", key: "damping", unit: "N·s/m" },
  ],
  rod: [{ label: "Length", key: "length", unit: "m" }],
  world: [
    { label: "Linear drag", key: "drag", within: "linear", unit: "1/s" },
    { label: "Quadratic drag", key: "drag", within: "quadratic", unit: "1/m" },
    { label: "Braking", key: "drag", within: "braking", unit: "m/s²" },
    ...vector("Gravity", "gravity", "m/s²"),
    { label: "Time step", key: "dt", unit: "s" },
    ...minor(
      { label: "G", key: "attraction", within: "G", unit: "N·m²/kg²" },
      { label: "Softening", key: "attraction", within: "softening", unit: "m" },
    ),
  ],
};

/** A scene leaves out a number that is zero. */
export function valueIn(properties: Properties, { key, within, type, blank }: Property): unknown {
  const value = within === undefined ? properties[key] : Object(properties[key])[within];
  return value ?? (type || blank ? undefined : 0);
}

/** The changes that give `property` this value. */
export function changesFor(properties: Properties, { key, within }: Property, value: unknown): Properties {
  if (within === undefined) return { [key]: value };
  const empty = typeof within === "number" ? [0, 0] : key === "attraction" ? { G: 0 } : {};
  return { [key]: Object.assign(empty, properties[key], { [within]: value }) };
}
