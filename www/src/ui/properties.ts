// What the inspector offers for each kind of part, and where a scene keeps it.

export type Kind = "world" | "ball" | "body" | "wall" | "spring" | "rod" | "joint" | "emitter" | "region";
/** A part's keys, and those that `properties` in src/editor/inspector.rs adds. */
export type Properties = Record<string, unknown>;

export interface Property {
  label: string;
  unit?: string;
  key: string;
  /** An axis of a vector, or a key of an object. */
  within?: 0 | 1 | string;
  /** An axis of the vector there. */
  axis?: 0 | 1;
  /** A number unless it says otherwise. */
  type?: "text" | "color" | "switch" | "menu";
  /** The labels of a menu's values. */
  values?: Record<string, string>;
  /** What is shown for 1 in the scene. */
  scale?: number;
  /** Which parts of its kind have it, if not all. */
  when?: (properties: Properties) => unknown;
  /** Whether it only restates others, and so is no input of a trial. */
  derived?: boolean;
  /** Whether it takes a row to itself. */
  wide?: boolean;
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
const only = (when: Property["when"], ...properties: Property[]): Property[] =>
  properties.map((each) => ({ ...each, when: (values) => when?.(values) && applies(each, values) }));
const ofType = (types: string[], ...properties: Property[]): Property[] =>
  only(({ type }) => types.includes(String(type)), ...properties);
const DEGREES = { unit: "°", scale: 180 / Math.PI };

const POLAR: Property[] = [
  { label: "Speed", key: "speed", unit: "m/s", derived: true },
  { label: "Direction", key: "direction", ...DEGREES, derived: true },
];
const SWING: Property = {
  label: "Angle from down",
  key: "swing",
  ...DEGREES,
  derived: true,
  when: (all) => "swing" in all,
};

const BUMP: Property = { label: "Bump", key: "bump", unit: "m/s" };
const BREAKING: Property = { label: "Breaks at", key: "breaksAt", unit: "N", blank: "never", minor: true };

const SPRING: Property[] = [
  { label: "Stiffness", key: "stiffness", unit: "N/m" },
  { label: "Rest length", key: "length", unit: "m" },
  { label: "Damping", key: "damping", unit: "N·s/m" },
];

/** What acts on one ball or body alone. */
const OWN_FORCES: Property[] = [
  ...vector("Force", "force", "N"),
  { label: "Torque", key: "torque", unit: "N·m" },
  { label: "Static friction", key: "staticFriction", blank: "as friction" },
  { label: "Air, linear", key: "air", within: "linear", unit: "N·s/m" },
  { label: "Air, quadratic", key: "air", within: "quadratic", unit: "kg/m" },
  { label: "Air, on spin", key: "air", within: "spin", unit: "N·m·s" },
  { label: "Gravity scale", key: "gravityScale" },
  BUMP,
];

const REGION: Property[] = [
  ...vector("Electric field", "electric", "N/C"),
  { label: "Magnetic field", key: "magnetic", unit: "T" },
  { label: "Liquid density", key: "density", unit: "kg/m²" },
  { label: "Liquid drag", key: "drag", unit: "1/s" },
  ...minor(
    { label: "Everywhere", key: "everywhere", type: "switch", wide: true },
    ...only(
      ({ everywhere }) => !everywhere,
      { label: "Left", key: "min", within: 0, unit: "m" },
      { label: "Right", key: "max", within: 0, unit: "m" },
      { label: "Bottom", key: "min", within: 1, unit: "m" },
      { label: "Top", key: "max", within: 1, unit: "m" },
    ),
  ),
];

const MOTOR_KEYS = {
  "": "None: it always runs",
  horizontal: "Left and right",
  vertical: "Up and down",
  left: "Left, as a flipper",
  right: "Right, as a flipper",
  up: "Up, as a flipper",
  down: "Down, as a flipper",
};

/** A hinge turns, and whatever else has a motor or limits moves along a line. */
const byMotion = (turning: Property[], moving: Property[]): Property[] => [
  ...ofType(["hinge"], ...turning),
  ...ofType(["slider", "rod", "rope"], ...moving),
];
const motor = (speed: string, most: string, unit: string): Property[] => [
  { label: "Speed", key: "motor", within: "speed", unit: speed },
  { label: most, key: "motor", within: "most", unit },
];
const limits = (units: Partial<Property>): Property[] => [
  { label: "Lowest", key: "limits", within: 0, ...units },
  { label: "Highest", key: "limits", within: 1, ...units },
];

const JOINT: Property[] = [
  ...ofType(["hinge", "weld", "slider"], ...vector("Position", "at", "m")),
  ...ofType(["slider"], { label: "Direction", key: "direction", ...DEGREES }),
  ...ofType(["rod", "rope"], { label: "Length", key: "length", unit: "m" }),
  ...ofType(["rope"], { label: "Restitution", key: "restitution" }),
  ...ofType(["spring"], ...SPRING),
  SWING,
  ...ofType(["gear"], { label: "Ratio", key: "ratio" }),
  ...ofType(["hinge", "slider", "rod", "rope"], { label: "Motor", key: "powered", type: "switch", wide: true }),
  ...only(({ powered }) => powered, ...byMotion(motor("rad/s", "Torque", "N·m"), motor("m/s", "Force", "N")), {
    label: "Arrow keys",
    key: "motor",
    within: "keys",
    type: "menu",
    values: MOTOR_KEYS,
    wide: true,
  }),
  ...ofType(["hinge", "slider", "rod", "rope"], { label: "Limits", key: "limited", type: "switch", wide: true }),
  ...only(({ limited }) => limited, ...byMotion(limits(DEGREES), limits({ unit: "m" }))),
  ...minor(...ofType(["rod", "rope", "spring"], ...vector("From", "from", "m"), ...vector("To", "to", "m"))),
  ...only(({ type }) => type !== "gear", BREAKING),
];

const BODY: Property[] = [
  ...only(({ radius }) => radius, { label: "Radius", key: "radius", unit: "m" }),
  ...only(
    ({ radius }) => !radius,
    { label: "Width", key: "width", unit: "m" },
    { label: "Height", key: "height", unit: "m" },
  ),
  { label: "Angle", key: "angle", ...DEGREES },
  { label: "Mass", key: "mass", unit: "kg" },
  { label: "Friction", key: "friction" },
  { label: "Restitution", key: "restitution" },
  ...vector("Position", "position", "m"),
  { label: "Pinned", key: "pinned", type: "switch", wide: true },
  ...minor(
    ...vector("Velocity", "velocity", "m/s"),
    ...POLAR,
    { label: "Spin", key: "spin", unit: "rad/s" },
    { label: "Driven: it keeps that velocity and spin", key: "driven", type: "switch", wide: true },
    { label: "Shaken", key: "shaken", type: "switch", wide: true },
    ...only(
      ({ shaken }) => shaken,
      { label: "Amplitude x", key: "shake", within: "amplitude", axis: 0, unit: "m" },
      { label: "Amplitude y", key: "shake", within: "amplitude", axis: 1, unit: "m" },
      { label: "Period", key: "shake", within: "period", unit: "s" },
    ),
    { label: "Sensor: things pass through it", key: "sensor", type: "switch", wide: true },
    ...OWN_FORCES,
    { label: "Moment", key: "moment", unit: "kg·m²" },
    { label: "Name", key: "name", type: "text", blank: "none" },
    { label: "Colour", key: "color", type: "color" },
  ),
];

/** What several parts can be given at once. */
export const SHARED: Property[] = [
  { label: "Friction", key: "friction", blank: "mixed", when: (all) => "friction" in all },
  { label: "Restitution", key: "restitution", blank: "mixed", when: (all) => "restitution" in all },
  { label: "Colour", key: "color", type: "color", when: (all) => "color" in all },
  { label: "Pinned", key: "pinned", type: "switch", wide: true, when: (all) => "pinned" in all },
];

export const PROPERTIES: Record<Kind, Property[]> = {
  body: BODY,
  joint: JOINT,
  region: REGION,
  emitter: [
    ...vector("Position", "position", "m"),
    { label: "Rate", key: "rate", unit: "1/s" },
    { label: "Most alive", key: "cap", blank: "any" },
  ],
  ball: [
    { label: "Mass", key: "mass", unit: "kg" },
    ...vector("Velocity", "velocity", "m/s"),
    { label: "Restitution", key: "restitution" },
    ...vector("Position", "position", "m"),
    ...minor(
      ...POLAR,
      { label: "Name", key: "name", type: "text", blank: "none" },
      { label: "Radius", key: "radius", unit: "m" },
      { label: "Friction", key: "friction" },
      { label: "Spin", key: "spin", unit: "rad/s" },
      { label: "Angle", key: "angle", unit: "rad" },
      { label: "Inertia", key: "inertia", unit: "×mr²" },
      { label: "Rolling friction", key: "rolling" },
      { label: "Charge", key: "charge", unit: "C" },
      ...OWN_FORCES,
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
    { label: "Length", key: "length", unit: "m", derived: true },
    { label: "Angle", key: "angle", ...DEGREES, derived: true },
    ...minor({ label: "Static friction", key: "staticFriction", blank: "as friction" }, BUMP, {
      label: "One-way: solid from the marked side",
      key: "oneWay",
      type: "switch",
      wide: true,
    }),
  ],
  spring: [...SPRING, SWING, BREAKING],
  rod: [{ label: "Length", key: "length", unit: "m" }, SWING, BREAKING],
  world: [
    { label: "Linear drag", key: "drag", within: "linear", unit: "1/s" },
    { label: "Quadratic drag", key: "drag", within: "quadratic", unit: "1/m" },
    { label: "Braking", key: "drag", within: "braking", unit: "m/s²" },
    ...vector("Gravity", "gravity", "m/s²"),
    { label: "Time step", key: "dt", unit: "s" },
    ...minor(
      { label: "Drag on spin", key: "drag", within: "spin", unit: "1/s" },
      { label: "Temperature kT", key: "temperature", unit: "J", derived: true, when: (all) => "temperature" in all },
      { label: "G", key: "attraction", within: "G", unit: "N·m²/kg²" },
      { label: "Softening", key: "attraction", within: "softening", unit: "m" },
      { label: "Coulomb's k", key: "coulomb", within: "k", unit: "N·m²/C²" },
      { label: "Charge softening", key: "coulomb", within: "softening", unit: "m" },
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
