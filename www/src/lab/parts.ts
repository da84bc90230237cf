// How the lab's set-up names a part, and one of its values.

import type { PartId as Part, Thing } from "../../../pkg/results.js";
import { PROPERTIES, type Property, pathOf } from "../ui/properties";

/** "world", or a kind and an id, as in "ball 0". */
export type PartName = string;

/** A number that can be typed. `key` is the path of its property, as in "velocity.0". */
export interface Value {
  of: PartName;
  key: string;
}

export const WORLD: Part = { kind: "world", id: 0 };
/** The lab has no fields for an emitter. */
export const KINDS = Object.keys(PROPERTIES).filter((kind) => kind !== "emitter") as Part["kind"][];

export const isThing = (part: Part): part is Thing => part.kind === "ball" || part.kind === "body";
export const isLink = ({ kind }: Part): boolean => kind === "spring" || kind === "rod" || kind === "joint";
export const isSame = (a: Part | null | undefined, b: Part | null): boolean => a?.kind === b?.kind && a?.id === b?.id;
export const isSameValue = (a: Value, b: Value): boolean => a.of === b.of && a.key === b.key;

export const nameFor = ({ kind, id }: Part): PartName => (kind === "world" ? kind : `${kind} ${id}`);

export function partNamed(name: unknown): Part | null {
  if (name === "world") return WORLD;
  const [, word, id] = /^(\w+) (0|[1-9]\d{0,8})$/.exec(typeof name === "string" ? name : "") ?? [];
  const kind = KINDS.find((each) => each === word && each !== "world");
  return kind ? { kind, id: Number(id) } : null;
}

/** Those that are numbers. Several may have one path, of which one applies to a given part. */
export function numbersOf({ kind }: Part, key?: string): Property[] {
  return PROPERTIES[kind].filter((each) => !each.type && (key === undefined || pathOf(each) === key));
}
