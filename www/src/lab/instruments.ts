// What src/web/lab.rs measures.

import type { Runner } from "../../../pkg/carom.js";
import type {
  Entry,
  Face,
  Lettering,
  Orbit,
  PartId as Part,
  Peak,
  Progress,
  Speeds,
  Thing,
} from "../../../pkg/results.js";
import type { Quantity } from "./quantities";

export type { Motion, Party } from "../../../pkg/results.js";
export type { Entry, Face, Lettering, Orbit, Part, Peak, Progress, Speeds, Thing };

export type Vector = [x: number, y: number];
export const KINDS = ["world", "ball", "wall", "spring", "rod", "body", "joint"] as const;
export type Properties = Record<string, unknown>;

export const isThing = (part: Part): part is Thing => part.kind === "ball" || part.kind === "body";
export const isSame = (a: Part | null | undefined, b: Part | null): boolean => a?.kind === b?.kind && a?.id === b?.id;

/** Where a method takes a `thing`, `null` stands for the whole world. */
export class Instruments {
  constructor(private readonly runner: Runner) {}

  progress(): Progress {
    return this.runner.labProgress();
  }

  times(): Float64Array {
    return this.runner.labTimes();
  }

  column(thing: Thing | null, quantity: Quantity): Float64Array {
    return this.runner.labColumn({ thing, quantity });
  }

  peaks(thing: Thing | null, quantity: Quantity): Peak[] {
    return this.runner.labPeaks({ thing, quantity });
  }

  impacts(first: number, count: number): Entry[] {
    return this.runner.labImpacts(first, count);
  }

  orbit(thing: Thing): Orbit | null {
    return this.runner.labOrbit(thing);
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

  face(thing: Thing): Face | null {
    return this.runner.labFace(thing);
  }

  /** What to call a part. Things that share a name are told apart by their ids. */
  nameOf(part: Part): string {
    const { kind, id } = part;
    if (kind === "world") return "World";
    const name = isThing(part) ? this.face(part)?.name : null;
    if (!name) return numbered(part);
    const twin = this.progress().tracked.find((other) => other.name === name && !isSame(other, part));
    return twin ? `${name} (${twin.kind === kind ? id : `${kind} ${id}`})` : name;
  }
}

/** What a part with no name is called. */
export function numbered({ kind, id }: Part): string {
  return `${kind[0].toUpperCase()}${kind.slice(1)} ${id}`;
}
