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

/** What can be graphed. The keys are those of `Quantity` in src/lab/sample.rs. */
export const QUANTITIES = {
  x: { label: "Position x", unit: "m" },
  y: { label: "Position y", unit: "m" },
  height: { label: "Height", unit: "m" },
  vx: { label: "Velocity x", unit: "m/s" },
  vy: { label: "Velocity y", unit: "m/s" },
  speed: { label: "Speed", unit: "m/s" },
  ax: { label: "Acceleration x", unit: "m/s²" },
  ay: { label: "Acceleration y", unit: "m/s²" },
  acceleration: { label: "Acceleration", unit: "m/s²" },
  px: { label: "Momentum x", unit: "kg·m/s", adds: true },
  py: { label: "Momentum y", unit: "kg·m/s", adds: true },
  momentum: { label: "Momentum", unit: "kg·m/s" },
  angle: { label: "Angle", unit: "rad" },
  spin: { label: "Spin", unit: "rad/s" },
  angularMomentum: { label: "Angular momentum", unit: "kg·m²/s", adds: true },
  kinetic: { label: "Kinetic energy", unit: "J", adds: true },
  potential: { label: "Potential energy", unit: "J" },
  mechanical: { label: "Mechanical energy", unit: "J" },
  lost: { label: "Lost energy", unit: "J" },
  translation: { label: "Translational energy", unit: "J", adds: true },
  rotation: { label: "Rotational energy", unit: "J", adds: true },
  gravity: { label: "Gravitational energy", unit: "J", adds: true },
  attraction: { label: "Attraction energy", unit: "J" },
  springs: { label: "Spring energy", unit: "J" },
} satisfies Record<string, QuantityHeading>;

export type Quantity = keyof typeof QUANTITIES;

export function withUnit({ label, unit }: Heading): string {
  return unit ? `${label} (${unit})` : label;
}
