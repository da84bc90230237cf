/** What a column of numbers is. A pure number has no unit. */
export interface Heading {
  label: string;
  unit?: string;
}

interface QuantityHeading extends Heading {
  /** Whether the world's is the sum of its things'. */
  adds?: boolean;
}

export const TIME: Heading = { label: "Time", unit: "s" };

const MOTION = {
  x: { label: "Position x", unit: "m" },
  y: { label: "Position y", unit: "m" },
  height: { label: "Height", unit: "m" },
  distance: { label: "Distance from the start", unit: "m" },
  vx: { label: "Velocity x", unit: "m/s" },
  vy: { label: "Velocity y", unit: "m/s" },
  speed: { label: "Speed", unit: "m/s" },
  direction: { label: "Direction", unit: "°" },
  ax: { label: "Acceleration x", unit: "m/s²" },
  ay: { label: "Acceleration y", unit: "m/s²" },
  acceleration: { label: "Acceleration", unit: "m/s²" },
  px: { label: "Momentum x", unit: "kg·m/s", adds: true },
  py: { label: "Momentum y", unit: "kg·m/s", adds: true },
  momentum: { label: "Momentum", unit: "kg·m/s" },
  angle: { label: "Angle", unit: "rad" },
  spin: { label: "Spin", unit: "rad/s" },
  angularMomentum: { label: "Angular momentum", unit: "kg·m²/s", adds: true },
};

const FORCES = {
  force: { label: "Net force", unit: "N" },
  fx: { label: "Net force x", unit: "N" },
  fy: { label: "Net force y", unit: "N" },
  torque: { label: "Net torque", unit: "N·m" },
};

/** The size of the sum of each kind of force on a thing. Tension is with the links. */
const KINDS_OF_FORCE = {
  weight: { label: "Weight", unit: "N" },
  normal: { label: "Normal force", unit: "N" },
  friction: { label: "Friction", unit: "N" },
  spring: { label: "Spring force", unit: "N" },
  drag: { label: "Drag", unit: "N" },
  buoyancy: { label: "Buoyancy", unit: "N" },
  electric: { label: "Electric force", unit: "N" },
  magnetic: { label: "Magnetic force", unit: "N" },
  applied: { label: "Applied force", unit: "N" },
  pull: { label: "Attraction", unit: "N" },
  support: { label: "Support", unit: "N" },
};

const LINKS = {
  tension: { label: "Tension", unit: "N" },
  length: { label: "Length", unit: "m" },
  stretch: { label: "Stretch", unit: "m" },
  swing: { label: "Angle from down", unit: "°" },
};

const GAS = {
  pressure: { label: "Pressure", unit: "N/m" },
  temperature: { label: "Temperature kT", unit: "J" },
  area: { label: "Area", unit: "m²" },
  meanSpeed: { label: "Mean speed", unit: "m/s" },
  rmsSpeed: { label: "RMS speed", unit: "m/s" },
};

const ENERGY = {
  kinetic: { label: "Kinetic energy", unit: "J", adds: true },
  potential: { label: "Potential energy", unit: "J" },
  mechanical: { label: "Mechanical energy", unit: "J" },
  lost: { label: "Lost energy", unit: "J" },
  translation: { label: "Translational energy", unit: "J", adds: true },
  rotation: { label: "Rotational energy", unit: "J", adds: true },
  gravity: { label: "Gravitational energy", unit: "J", adds: true },
  attraction: { label: "Attraction energy", unit: "J" },
  springs: { label: "Spring energy", unit: "J" },
  electricEnergy: { label: "Electric energy", unit: "J" },
  buoyancyEnergy: { label: "Energy of buoyancy", unit: "J", adds: true },
  appliedEnergy: { label: "Energy of applied forces", unit: "J", adds: true },
};

export const GROUPS = {
  Motion: MOTION,
  Forces: FORCES,
  "Kinds of force": KINDS_OF_FORCE,
  Energy: ENERGY,
  Links: LINKS,
  Gas: GAS,
};

/** What can be graphed. The keys are those of `Quantity` in src/lab/quantity.rs. */
export const QUANTITIES = { ...MOTION, ...FORCES, ...KINDS_OF_FORCE, ...ENERGY, ...LINKS, ...GAS } satisfies Record<
  string,
  QuantityHeading
>;

export type Quantity = keyof typeof QUANTITIES;

export const isKindOfForce = (quantity: string): boolean => quantity in KINDS_OF_FORCE || quantity === "tension";

/** What a free-body diagram calls a force. */
export function forceName(quantity: Quantity): string {
  return quantity === "force" ? "Sum" : QUANTITIES[quantity].label.replace(/ force$/, "");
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
