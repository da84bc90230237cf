// The menus of what to measure, and of what.

import { inSentence, t } from "../language";
import type { Part } from "./instruments";
import type { Lab } from "./lab";
import { isLink, isThing, nameFor, type PartName, partNamed, WORLD } from "./parts";
import { GROUP_NAMES, GROUPS, isKindOfForce, type Quantity, TIME } from "./quantities";
import type { Options } from "./widgets";

export function quantityOptions(): Options {
  return (Object.keys(GROUPS) as (keyof typeof GROUPS)[]).flatMap((group) =>
    Object.entries(GROUPS[group]).map(([key, { label }]): Options[number] => [key, label, t(GROUP_NAMES[group])]),
  );
}

export function acrossOptions(): Options {
  const all: Options = [["time", TIME.label], ...quantityOptions()];
  return all.map(([key, label, group]) => [key, t("vs {quantity}", { quantity: inSentence(label) }), group]);
}

/** What a link has besides the quantities that only links have. */
const ALSO_OF_LINKS = ["spin", "force", "fx", "fy"];

function suits(part: Part, quantity: Quantity | "time"): boolean {
  if (quantity in GROUPS.GAS) return part.kind === "world";
  if (isKindOfForce(quantity)) return isThing(part) || (quantity === "tension" && isLink(part));
  if (quantity in GROUPS.LINKS) return isLink(part);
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
