// The menus of what to measure, and of what.

import type { Part } from "./instruments";
import type { Lab } from "./lab";
import { isLink, isThing, nameFor, type PartName, partNamed, WORLD } from "./parts";
import { GROUPS, isKindOfForce, type Quantity } from "./quantities";
import type { Options } from "./widgets";

export const QUANTITY_OPTIONS: Options = Object.entries(GROUPS).flatMap(([group, quantities]) =>
  Object.entries(quantities).map(([key, { label }]): Options[number] => [key, label, group]),
);

export const ACROSS_OPTIONS: Options = [
  ["time", "vs time"],
  ...QUANTITY_OPTIONS.map(([key, label, group]): Options[number] => [key, `vs ${label.toLowerCase()}`, group]),
];

/** What a link has besides the quantities that only links have. */
const ALSO_OF_LINKS = ["spin", "force", "fx", "fy"];

function suits(part: Part, quantity: Quantity | "time"): boolean {
  if (quantity in GROUPS.Gas) return part.kind === "world";
  if (isKindOfForce(quantity)) return isThing(part) || (quantity === "tension" && isLink(part));
  if (quantity in GROUPS.Links) return isLink(part);
  if (isLink(part)) return ALSO_OF_LINKS.includes(quantity);
  return isThing(part) || part.kind === "world";
}

/** The parts that have this quantity: the chosen one first, and the world last. */
export function subjectsOf(lab: Lab, quantity: Quantity | "time"): Part[] {
  const parts = [...(lab.chosen ? [lab.chosen] : []), lab.part, ...lab.instruments.parts(false)];
  const apt = [...parts.filter(({ kind }) => kind !== "world"), WORLD].filter((part) => suits(part, quantity));
  return [...new Map(apt.map((part) => [nameFor(part), part])).values()];
}

/** Has `current` even if that is gone. */
export function subjectOptions(lab: Lab, quantity: Quantity | "time", current: PartName): Options {
  const parts = [...subjectsOf(lab, quantity), partNamed(current) ?? []].flat();
  return [...new Map(parts.map((part) => [nameFor(part), lab.instruments.nameOf(part)]))];
}

/** `current`, or else a part that has the quantity. A graph's "ball" and "each" stand for things. */
export function subjectFor(lab: Lab, quantity: Quantity | "time", current: PartName): PartName {
  const [first] = subjectsOf(lab, quantity);
  return !first || suits(partNamed(current) ?? { kind: "ball", id: 0 }, quantity) ? current : nameFor(first);
}
