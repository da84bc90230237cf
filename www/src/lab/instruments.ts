// The types of what src/web/lab.rs measures. Each mirrors the Rust type of its name in src/lab/.

import type { Runner } from "../../../pkg/carom.js";
import type { Quantity } from "./quantities";

export type Vector = [x: number, y: number];
export const KINDS = ["world", "ball", "wall", "spring", "rod"] as const;
export type Properties = Record<string, unknown>;

export interface Part {
  kind: (typeof KINDS)[number];
  id: number;
}

export interface Face {
  id: number;
  name: string | null;
  color: string;
}

export interface Progress {
  revision: number;
  row: number;
  impactsSoFar: number;
  impacts: number;
  mostImpacts: number;
  mostSteps: number;
  full: boolean;
  atStart: boolean;
  disturbed: boolean;
  improvised: boolean;
  whole: boolean;
  second: number;
  tracked: Face[];
}

export interface Motion {
  velocity: Vector;
  momentum: Vector;
  kinetic: number;
}

export interface Party {
  id: number;
  mass: number;
  before: Motion;
  after: Motion;
}

export interface Entry {
  time: number;
  balls: Party[];
  wall: number | null;
  edge: string | null;
}

export interface Orbit {
  primary: number;
  period: number;
  timedPeriod: number | null;
  semiMajorAxis: number;
  eccentricity: number;
  nearest: number;
  farthest: number;
}

export interface Peak {
  time: number;
  value: number;
}

export interface Speeds {
  binWidth: number;
  counts: number[];
  expected: number[];
  curve: number[];
}

export interface Lettering {
  labels: { pixel: Vector; ball: Face | null; speed: number | null; symbol: string | null }[];
  gridStep: number;
  center: Vector;
  scale: number;
  size: Vector;
}

/** Where a method takes a `ball`, `null` stands for the whole world. */
export class Instruments {
  constructor(private readonly runner: Runner) {}

  progress(): Progress {
    return this.runner.labProgress();
  }

  times(): Float64Array {
    return this.runner.labTimes();
  }

  column(ball: number | null, quantity: Quantity): Float64Array {
    return this.runner.labColumn({ ball, quantity });
  }

  peaks(ball: number | null, quantity: Quantity): Peak[] {
    return this.runner.labPeaks({ ball, quantity });
  }

  impacts(first: number, count: number): Entry[] {
    return this.runner.labImpacts(first, count);
  }

  orbit(ball: number): Orbit | null {
    return this.runner.labOrbit(ball);
  }

  speeds(): Speeds {
    return this.runner.labSpeeds();
  }

  lettering(): Lettering {
    return this.runner.labLettering();
  }

  parts(atStart: boolean): Part[] {
    return this.runner.labParts(atStart);
  }

  partUnder({ offsetX, offsetY, pointerType }: PointerEvent): Part | null {
    return this.runner.labPartAt(offsetX, offsetY, pointerType === "touch");
  }

  properties(part: Part, atStart: boolean): Properties | null {
    return this.runner.labProperties(part, atStart);
  }

  /** Returns what is wrong with the changes, if they are refused. */
  type(part: Part, atStart: boolean, changes: Properties): string | undefined {
    return this.runner.labType({ part, atStart, changes });
  }

  face(ball: number): Face | null {
    return this.runner.labFace(ball);
  }

  /** What to call a part. Balls that share a name are told apart by their ids. */
  nameOf({ kind, id }: Part): string {
    if (kind === "world") return "World";
    const name = kind === "ball" ? this.face(id)?.name : null;
    if (!name) return `${kind[0].toUpperCase()}${kind.slice(1)} ${id}`;
    return this.progress().tracked.some((other) => other.name === name && other.id !== id) ? `${name} (${id})` : name;
  }

  nameOfBall(id: number): string {
    return this.nameOf({ kind: "ball", id });
  }
}
