// What the inspector offers for each kind of part, and where a scene keeps it.

import { type Message, msg } from "../language";

export type Kind = "world" | "ball" | "body" | "wall" | "spring" | "rod" | "joint" | "emitter" | "region";
/** A part's keys, and those that `properties` in src/editor/inspector.rs adds. */
export type Properties = Record<string, unknown>;

export interface Property {
  label: Message;
  unit?: string;
  key: string;
  /** An axis of a vector, or a key of an object. */
  within?: 0 | 1 | string;
  /** An axis of the vector there. */
  axis?: 0 | 1;
  /** A number unless it says otherwise. */
  type?: "text" | "color" | "switch" | "menu";
  /** The labels of a menu's values. */
  values?: Record<string, Message>;
  /** What is shown for 1 in the scene. */
  scale?: number;
  /** The value at which it does nothing, if not zero. */
  neutral?: number;
  /** Which parts of its kind have it, if not all. */
  when?: (properties: Properties) => unknown;
  /** Whether it only restates others, and so is no input of a trial. */
  derived?: boolean;
  /** Whether it takes a row to itself. */
  wide?: boolean;
  /** What it means to leave it empty, where that is allowed. */
  blank?: Message;
  /** Whether it is shown only under "More". */
  minor?: boolean;
}

const vector = (x: Message, y: Message, key: string, unit: string): Property[] => [
  { label: x, key, within: 0, unit },
  { label: y, key, within: 1, unit },
];
const position = (key: string): Property[] => vector(msg("Position x"), msg("Position y"), key, "m");
const minor = (...properties: Property[]): Property[] => properties.map((each) => ({ ...each, minor: true }));
const only = (when: Property["when"], ...properties: Property[]): Property[] =>
  properties.map((each) => ({ ...each, when: (values) => when?.(values) && applies(each, values) }));
const ofType = (types: string[], ...properties: Property[]): Property[] =>
  only(({ type }) => types.includes(String(type)), ...properties);
const DEGREES = { unit: "°", scale: 180 / Math.PI };

const VELOCITY = vector(msg("Velocity x"), msg("Velocity y"), "velocity", "m/s");
const FROM = vector(msg("From x"), msg("From y"), "from", "m");
const TO = vector(msg("To x"), msg("To y"), "to", "m");
const POLAR: Property[] = [
  { label: msg("Speed"), key: "speed", unit: "m/s", derived: true },
  { label: msg("Direction"), key: "direction", ...DEGREES, derived: true },
];
const SWING: Property = {
  label: msg("Angle from down"),
  key: "swing",
  ...DEGREES,
  derived: true,
  when: (all) => "swing" in all,
};

const BUMP: Property = { label: msg("Bump"), key: "bump", unit: "m/s" };
const BREAKING: Property = { label: msg("Breaks at"), key: "breaksAt", unit: "N", blank: msg("never"), minor: true };

const SPRING: Property[] = [
  { label: msg("Stiffness"), key: "stiffness", unit: "N/m" },
  { label: msg("Rest length"), key: "length", unit: "m" },
  { label: msg("Damping"), key: "damping", unit: "N·s/m" },
];

/** What acts on one ball or body alone. */
const OWN_FORCES: Property[] = [
  ...vector(msg("Force x"), msg("Force y"), "force", "N"),
  { label: msg("Torque"), key: "torque", unit: "N·m" },
  { label: msg("Static friction"), key: "staticFriction", blank: msg("as friction") },
  { label: msg("Air, linear"), key: "air", within: "linear", unit: "N·s/m" },
  { label: msg("Air, quadratic"), key: "air", within: "quadratic", unit: "kg/m" },
  { label: msg("Air, on spin"), key: "air", within: "spin", unit: "N·m·s" },
  { label: msg("Gravity scale"), key: "gravityScale", neutral: 1 },
  BUMP,
];

const REGION: Property[] = [
  ...vector(msg("Electric field x"), msg("Electric field y"), "electric", "N/C"),
  { label: msg("Magnetic field"), key: "magnetic", unit: "T" },
  { label: msg("Liquid density"), key: "density", unit: "kg/m²" },
  { label: msg("Liquid drag"), key: "drag", unit: "1/s" },
  ...minor(
    { label: msg("Everywhere"), key: "everywhere", type: "switch", wide: true },
    ...only(
      ({ everywhere }) => !everywhere,
      { label: msg("Left"), key: "min", within: 0, unit: "m" },
      { label: msg("Right"), key: "max", within: 0, unit: "m" },
      { label: msg("Bottom"), key: "min", within: 1, unit: "m" },
      { label: msg("Top"), key: "max", within: 1, unit: "m" },
    ),
  ),
];

const MOTOR_KEYS = {
  "": msg("None: it always runs"),
  horizontal: msg("Left and right"),
  vertical: msg("Up and down"),
  left: msg("Left, as a flipper"),
  right: msg("Right, as a flipper"),
  up: msg("Up, as a flipper"),
  down: msg("Down, as a flipper"),
};

/** A hinge turns, and whatever else has a motor or limits moves along a line. */
const byMotion = (turning: Property[], moving: Property[]): Property[] => [
  ...ofType(["hinge"], ...turning),
  ...ofType(["slider", "rod", "rope"], ...moving),
];
const motor = (speed: string, most: Message, unit: string): Property[] => [
  { label: msg("Speed"), key: "motor", within: "speed", unit: speed },
  { label: most, key: "motor", within: "most", unit },
];
const limits = (units: Partial<Property>): Property[] => [
  { label: msg("Lowest"), key: "limits", within: 0, ...units },
  { label: msg("Highest"), key: "limits", within: 1, ...units },
];

const JOINT: Property[] = [
  ...ofType(["hinge", "weld", "slider"], ...position("at")),
  ...ofType(["slider"], { label: msg("Direction"), key: "direction", ...DEGREES }),
  ...ofType(["rod", "rope"], { label: msg("Length"), key: "length", unit: "m" }),
  ...ofType(["rope"], { label: msg("Restitution"), key: "restitution" }),
  ...ofType(["spring"], ...SPRING),
  SWING,
  ...ofType(["gear"], { label: msg("Ratio"), key: "ratio" }),
  ...ofType(["hinge", "slider", "rod", "rope"], { label: msg("Motor"), key: "powered", type: "switch", wide: true }),
  ...only(
    ({ powered }) => powered,
    ...byMotion(motor("rad/s", msg("Torque"), "N·m"), motor("m/s", msg("Force"), "N")),
    {
      label: msg("Arrow keys"),
      key: "motor",
      within: "keys",
      type: "menu",
      values: MOTOR_KEYS,
      wide: true,
    },
  ),
  ...ofType(["hinge", "slider", "rod", "rope"], { label: msg("Limits"), key: "limited", type: "switch", wide: true }),
  ...only(({ limited }) => limited, ...byMotion(limits(DEGREES), limits({ unit: "m" }))),
  ...minor(...ofType(["rod", "rope", "spring"], ...FROM, ...TO)),
  ...only(({ type }) => type !== "gear", BREAKING),
];

const BODY: Property[] = [
  ...only(({ radius }) => radius, { label: msg("Radius"), key: "radius", unit: "m" }),
  ...only(
    ({ radius }) => !radius,
    { label: msg("Width"), key: "width", unit: "m" },
    { label: msg("Height"), key: "height", unit: "m" },
  ),
  { label: msg("Angle"), key: "angle", ...DEGREES },
  { label: msg("Mass"), key: "mass", unit: "kg" },
  { label: msg("Friction"), key: "friction" },
  { label: msg("Restitution"), key: "restitution" },
  ...position("position"),
  { label: msg("Pinned"), key: "pinned", type: "switch", wide: true },
  ...minor(
    ...VELOCITY,
    ...POLAR,
    { label: msg("Spin"), key: "spin", unit: "rad/s" },
    { label: msg("Driven: it keeps that velocity and spin"), key: "driven", type: "switch", wide: true },
    { label: msg("Shaken"), key: "shaken", type: "switch", wide: true },
    ...only(
      ({ shaken }) => shaken,
      { label: msg("Amplitude x"), key: "shake", within: "amplitude", axis: 0, unit: "m" },
      { label: msg("Amplitude y"), key: "shake", within: "amplitude", axis: 1, unit: "m" },
      { label: msg("Period"), key: "shake", within: "period", unit: "s" },
    ),
    { label: msg("Sensor: things pass through it"), key: "sensor", type: "switch", wide: true },
    ...OWN_FORCES,
    { label: msg("Moment"), key: "moment", unit: "kg·m²" },
    { label: msg("Name"), key: "name", type: "text", blank: msg("none") },
    { label: msg("Colour"), key: "color", type: "color" },
  ),
];

/** What several parts can be given at once. */
export const SHARED: Property[] = [
  { label: msg("Friction"), key: "friction", blank: msg("mixed"), when: (all) => "friction" in all },
  { label: msg("Restitution"), key: "restitution", blank: msg("mixed"), when: (all) => "restitution" in all },
  { label: msg("Colour"), key: "color", type: "color", when: (all) => "color" in all },
  { label: msg("Pinned"), key: "pinned", type: "switch", wide: true, when: (all) => "pinned" in all },
];

export const PROPERTIES: Record<Kind, Property[]> = {
  body: BODY,
  joint: JOINT,
  region: REGION,
  emitter: [
    ...position("position"),
    { label: msg("Rate"), key: "rate", unit: "1/s" },
    { label: msg("Most alive"), key: "cap", blank: msg("any") },
  ],
  ball: [
    { label: msg("Mass"), key: "mass", unit: "kg" },
    ...VELOCITY,
    { label: msg("Restitution"), key: "restitution" },
    ...position("position"),
    ...minor(
      ...POLAR,
      { label: msg("Name"), key: "name", type: "text", blank: msg("none") },
      { label: msg("Radius"), key: "radius", unit: "m" },
      { label: msg("Friction"), key: "friction" },
      { label: msg("Spin"), key: "spin", unit: "rad/s" },
      { label: msg("Angle"), key: "angle", unit: "rad" },
      { label: msg("Inertia"), key: "inertia", unit: "×mr²" },
      { label: msg("Rolling friction"), key: "rolling" },
      { label: msg("Charge"), key: "charge", unit: "C" },
      ...OWN_FORCES,
      { label: msg("Lifetime"), key: "lifetime", unit: "s", blank: msg("endless") },
      { label: msg("Colour"), key: "color", type: "color" },
      { label: msg("Pinned"), key: "pinned", type: "switch" },
    ),
  ],
  wall: [
    ...FROM,
    { label: msg("Restitution"), key: "restitution", blank: msg("the ball's") },
    ...TO,
    { label: msg("Friction"), key: "friction", blank: msg("the ball's") },
    { label: msg("Length"), key: "length", unit: "m", derived: true },
    { label: msg("Angle"), key: "angle", ...DEGREES, derived: true },
    ...minor({ label: msg("Static friction"), key: "staticFriction", blank: msg("as friction") }, BUMP, {
      label: msg("One-way: solid from the marked side"),
      key: "oneWay",
      type: "switch",
      wide: true,
    }),
  ],
  spring: [...SPRING, SWING, BREAKING],
  rod: [{ label: msg("Length"), key: "length", unit: "m" }, SWING, BREAKING],
  world: [
    { label: msg("Linear drag"), key: "drag", within: "linear", unit: "1/s" },
    { label: msg("Quadratic drag"), key: "drag", within: "quadratic", unit: "1/m" },
    { label: msg("Braking"), key: "drag", within: "braking", unit: "m/s²" },
    ...vector(msg("Gravity x"), msg("Gravity y"), "gravity", "m/s²"),
    { label: msg("Time step"), key: "dt", unit: "s" },
    ...minor(
      { label: msg("Drag on spin"), key: "drag", within: "spin", unit: "1/s" },
      {
        label: msg("Temperature kT"),
        key: "temperature",
        unit: "J",
        derived: true,
        when: (all) => "temperature" in all,
      },
      { label: msg("G", "the constant of gravitation"), key: "attraction", within: "G", unit: "N·m²/kg²" },
      { label: msg("Softening"), key: "attraction", within: "softening", unit: "m" },
      { label: msg("Coulomb's k"), key: "coulomb", within: "k", unit: "N·m²/C²" },
      { label: msg("Charge softening"), key: "coulomb", within: "softening", unit: "m" },
    ),
  ],
};

/** As in "mass", "velocity.0" or "shake.amplitude.1". */
export function pathOf({ key, within, axis }: Property): string {
  return [key, within, axis].filter((step) => step !== undefined).join(".");
}

export function applies({ when }: Property, properties: Properties): boolean {
  return !when || Boolean(when(properties));
}

/** A scene leaves out a number that is zero. */
export function valueIn(properties: Properties, { key, within, axis, type, blank, scale = 1 }: Property): unknown {
  const value = [within, axis].reduce(
    (outer, step) => (step === undefined ? outer : Object(outer)[step]),
    properties[key],
  );
  return typeof value === "number" ? value * scale : (value ?? (type || blank ? undefined : 0));
}

/** What an object must have beside the key that is typed. */
const REQUIRED: Record<string, Properties> = { attraction: { G: 0 }, coulomb: { k: 0 } };

/** The changes that give `property` this value. */
export function changesFor(
  properties: Properties,
  { key, within, axis, scale = 1 }: Property,
  shown: unknown,
): Properties {
  const value = typeof shown === "number" ? shown / scale : shown;
  if (within === undefined) return { [key]: value };
  if (axis !== undefined) return { [key]: { [within]: { [axis]: value } } };
  const empty = typeof within === "number" ? [0, 0] : { ...REQUIRED[key] };
  return { [key]: Object.assign(empty, properties[key], { [within]: value }) };
}
