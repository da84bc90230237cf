import { type Message, msg, t } from "../language";

/** What a column of numbers is. A pure number has no unit. */
export interface Heading {
  label: string;
  unit?: string;
}

interface QuantityHeading extends Heading {
  /** Whether the world's is the sum of its things'. */
  adds: boolean;
}

/** A heading for a constant, whose label is in whichever language is spoken as it is read. */
export function named(name: Message, unit?: string, { adds = false } = {}): QuantityHeading {
  return {
    get label() {
      return t(name);
    },
    unit,
    adds,
  };
}

export const TIME: Heading = named(msg("Time"), "s");

const MOTION = {
  x: named(msg("Position x"), "m"),
  y: named(msg("Position y"), "m"),
  height: named(msg("Height"), "m"),
  distance: named(msg("Distance from the start"), "m"),
  vx: named(msg("Velocity x"), "m/s"),
  vy: named(msg("Velocity y"), "m/s"),
  speed: named(msg("Speed"), "m/s"),
  direction: named(msg("Direction"), "°"),
  ax: named(msg("Acceleration x"), "m/s²"),
  ay: named(msg("Acceleration y"), "m/s²"),
  acceleration: named(msg("Acceleration"), "m/s²"),
  px: named(msg("Momentum x"), "kg·m/s", { adds: true }),
  py: named(msg("Momentum y"), "kg·m/s", { adds: true }),
  momentum: named(msg("Momentum"), "kg·m/s"),
  angle: named(msg("Angle"), "rad"),
  spin: named(msg("Spin"), "rad/s"),
  angularMomentum: named(msg("Angular momentum"), "kg·m²/s", { adds: true }),
};

const FORCES = {
  force: named(msg("Net force"), "N"),
  fx: named(msg("Net force x"), "N"),
  fy: named(msg("Net force y"), "N"),
  torque: named(msg("Net torque"), "N·m"),
};

/** The size of the sum of each kind of force on a thing. Tension is with the links. */
const KINDS_OF_FORCE = {
  weight: named(msg("Weight"), "N"),
  normal: named(msg("Normal force"), "N"),
  friction: named(msg("Friction"), "N"),
  spring: named(msg("Spring force"), "N"),
  drag: named(msg("Drag"), "N"),
  buoyancy: named(msg("Buoyancy"), "N"),
  electric: named(msg("Electric force"), "N"),
  magnetic: named(msg("Magnetic force"), "N"),
  applied: named(msg("Applied force"), "N"),
  pull: named(msg("Attraction"), "N"),
  support: named(msg("Support"), "N"),
};

const LINKS = {
  tension: named(msg("Tension"), "N"),
  length: named(msg("Length"), "m"),
  stretch: named(msg("Stretch"), "m"),
  swing: named(msg("Angle from down"), "°"),
};

const GAS = {
  pressure: named(msg("Pressure"), "N/m"),
  temperature: named(msg("Temperature kT"), "J"),
  area: named(msg("Area"), "m²"),
  meanSpeed: named(msg("Mean speed"), "m/s"),
  rmsSpeed: named(msg("RMS speed"), "m/s"),
};

const ENERGY = {
  kinetic: named(msg("Kinetic energy"), "J", { adds: true }),
  potential: named(msg("Potential energy"), "J"),
  mechanical: named(msg("Mechanical energy"), "J"),
  lost: named(msg("Lost energy"), "J"),
  translation: named(msg("Translational energy"), "J", { adds: true }),
  rotation: named(msg("Rotational energy"), "J", { adds: true }),
  gravity: named(msg("Gravitational energy"), "J", { adds: true }),
  attraction: named(msg("Attraction energy"), "J"),
  springs: named(msg("Spring energy"), "J"),
  electricEnergy: named(msg("Electric energy"), "J"),
  buoyancyEnergy: named(msg("Energy of buoyancy"), "J", { adds: true }),
  appliedEnergy: named(msg("Energy of applied forces"), "J", { adds: true }),
};

export const GROUPS = { MOTION, FORCES, KINDS_OF_FORCE, ENERGY, LINKS, GAS };

export const GROUP_NAMES: Record<keyof typeof GROUPS, Message> = {
  MOTION: msg("Motion"),
  FORCES: msg("Forces"),
  KINDS_OF_FORCE: msg("Kinds of force"),
  ENERGY: msg("Energy"),
  LINKS: msg("Links"),
  GAS: msg("Gas"),
};

/** What can be graphed. The keys are those of `Quantity` in src/lab/quantity.rs. */
export const QUANTITIES = { ...MOTION, ...FORCES, ...KINDS_OF_FORCE, ...ENERGY, ...LINKS, ...GAS } satisfies Record<
  string,
  QuantityHeading
>;

export type Quantity = keyof typeof QUANTITIES;

export const isKindOfForce = (quantity: string): boolean => quantity in KINDS_OF_FORCE || quantity === "tension";

const SHORT_NAMES: Partial<Record<Quantity, Message>> = {
  force: msg("Sum", "force"),
  normal: msg("Normal", "force"),
  spring: msg("Spring", "force"),
  electric: msg("Electric", "force"),
  magnetic: msg("Magnetic", "force"),
  applied: msg("Applied", "force"),
};

/** What a free-body diagram calls a force. */
export function forceName(quantity: Quantity): string {
  const short = SHORT_NAMES[quantity];
  return short ? t(short) : QUANTITIES[quantity].label;
}

/** As in "Earth mass". */
export function ofPart(part: string, quantity: string): string {
  return t("{part} {quantity}", { part, quantity });
}

export function totalOf(quantity: string): string {
  return t("Total {quantity}", { quantity });
}

/** The name of a graph. */
export function against(y: string, x: string): string {
  return t("{y} against {x}", { y, x });
}

/** A force is a mean over a step. Its jitter must not be magnified by an axis, nor taken for peaks. */
export const jitters = (quantity: string): boolean =>
  quantity in FORCES || isKindOfForce(quantity) || quantity === "pressure";

export function withUnit({ label, unit }: Heading): string {
  return unit ? `${label} (${unit})` : label;
}

export const headingOf = (quantity: Quantity | "time"): Heading => (quantity === "time" ? TIME : QUANTITIES[quantity]);

/** The usual names of some products and quotients. */
const USUAL_UNITS: Record<string, string> = {
  "(m/s)/s": "m/s²",
  "(m/s)·s": "m",
  "(m/s²)·s": "m/s",
  "(rad/s)/s": "rad/s²",
  "(rad/s)·s": "rad",
  "(kg·m/s)/s": "N",
  "J/s": "W",
  "J/m": "N",
  "N/(m/s²)": "kg",
  "(N/m)·m²": "J",
};

export function combinedUnit(first = "", sign: "/" | "·", second = ""): string | undefined {
  if (sign === "/" && first === second) return undefined;
  if (!second || (!first && sign === "·")) return first || second || undefined;
  const whole = (unit: string): string => (/^[^(√].*[/·]/.test(unit) ? `(${unit})` : unit);
  const unit = `${whole(first) || "1"}${sign}${whole(second)}`;
  return USUAL_UNITS[unit] ?? unit;
}
