// Every part of the scene in a list, each with its main values, and its fields a step away.

import type { World } from "../../../../lib";
import { inSentence, listed, t } from "../../language";
import { button } from "../../ui/controls";
import { h, setText } from "../../ui/dom";
import { amount, brief } from "../../ui/format";
import { kindName } from "../../ui/kinds";
import { applies, PROPERTIES, type Properties, pathOf, valueIn } from "../../ui/properties";
import { PropertyFields } from "../../ui/property-fields";
import { showsStart } from "../inspector";
import type { Part } from "../instruments";
import type { Lab, Section } from "../lab";
import { isLink, isThing, WORLD } from "../parts";
import { remark, whenChanged } from "../widgets";

/** So many are listed at a time. */
const PAGE = 25;

const idsOf = (parts: { id: number }[]): number[] => parts.map(({ id }) => id);

/** So many parts from the `first` on, and how many there are in all. The world's own values come first. */
function partsOf(world: World, first: number): { parts: Part[]; total: number } {
  const kinds: [Part["kind"], ArrayLike<number>][] = [
    [WORLD.kind, [WORLD.id]],
    ["body", world.bodyIds()],
    ["joint", idsOf(world.joints())],
    ["wall", idsOf(world.walls())],
    ["region", idsOf(world.regions())],
    ["emitter", idsOf(world.emitters())],
    ["ball", world.ids()],
    ["spring", idsOf(world.springs())],
    ["rod", idsOf(world.rods())],
  ];
  const parts: Part[] = [];
  let total = 0;
  for (const [kind, ids] of kinds) {
    for (let at = Math.max(0, first - total); at < ids.length && parts.length < PAGE; at++)
      parts.push({ kind, id: ids[at] });
    total += ids.length;
  }
  return { parts, total };
}

/** What a link holds at one end: a ball's id, or a joint's `{ ball }` or `{ body }`. */
function heldBy(end: unknown): Part[] {
  const [kind, id] = typeof end === "number" ? ["ball", end] : (Object.entries(Object(end))[0] ?? []);
  return kind ? [{ kind, id } as Part] : [];
}

/** Its main values, as they are now, without those that a lesson hides. */
function describe({ instruments, sandbox }: Lab, part: Part, properties: Properties): string {
  const values = PROPERTIES[part.kind]
    .filter((each) => !each.minor && !each.type && applies(each, properties) && !sandbox.hides(pathOf(each), part))
    .flatMap((each) => {
      const value = valueIn(properties, each);
      return typeof value === "number" ? `${inSentence(t(each.label))} ${amount(brief(value, 3), each.unit)}` : [];
    });
  const held = isLink(part) ? [properties.a, properties.b].flatMap(heldBy).map((each) => instruments.nameOf(each)) : [];
  return listed([
    ...(isThing(part) && properties.name ? [inSentence(kindName(String(properties.form ?? part.kind)))] : []),
    ...(properties.pinned ? [inSentence(t("Pinned"))] : []),
    ...(held.length > 0 ? [t("holds {things}", { things: listed(held) })] : []),
    ...values,
  ]);
}

export function partList(lab: Lab): Section {
  const { instruments, sandbox } = lab;
  const [list, count] = [h("ul", { class: "words-parts", "aria-label": t("Parts"), tabindex: -1 }), remark()];
  let first = 0;
  let rows: ((progress: ReturnType<typeof instruments.progress>) => void)[] = [];
  const turner = (label: string, by: number): HTMLButtonElement =>
    button({
      label,
      run() {
        first += by;
        refresh(instruments.progress());
        list.focus();
      },
    });
  const [earlier, later] = [turner(t("Earlier parts"), -PAGE), turner(t("Later parts"), PAGE)];

  const build = whenChanged((parts: Part[]) => {
    const items = parts.map((part) => item(lab, part));
    rows = items.map(({ refresh }) => refresh);
    list.replaceChildren(...items.map(({ element }) => element));
  });
  const refresh: Section["refresh"] = (progress) => {
    const { parts, total } = partsOf(sandbox.view.world, first);
    if (parts.length === 0) {
      first = 0;
      return refresh(progress);
    }
    build(parts);
    for (const row of rows) row(progress);
    [earlier.hidden, later.hidden] = [first === 0, first + PAGE >= total];
    const range = { first: first + 1, last: first + parts.length, total };
    setText(count, total > PAGE ? t("These are {first, number} to {last, number} of {total, number}.", range) : "");
  };
  return { element: h("div", {}, count, list, h("div", { class: "lab-buttons" }, earlier, later)), refresh };
}

function item(lab: Lab, part: Part): Section {
  const { instruments, sandbox } = lab;
  const [name, values, moment] = [h("strong"), h("span"), remark()];
  const fields = new PropertyFields((name) => sandbox.wording(name, "part"));
  const lockable = h("fieldset", {}, fields.major, fields.more);
  const details = h("details", {}, h("summary", {}, name, " ", values), moment, lockable);
  const build = whenChanged((atStart: boolean) =>
    fields.build({
      fields: PROPERTIES[part.kind],
      read: () => instruments.properties(part, atStart),
      change: (changes) => instruments.type(part, atStart, changes),
    }),
  );
  const refresh: Section["refresh"] = (progress) => {
    setText(name, instruments.nameOf(part));
    setText(values, describe(lab, part, instruments.properties(part, false) ?? {}));
    if (!details.open) return;
    const atStart = showsStart(lab, part, progress);
    build(atStart);
    fields.show(instruments.properties(part, atStart), (key) => sandbox.hides(key, part));
    lockable.disabled = lab.setup.locked;
    lockable.setAttribute("aria-label", instruments.nameOf(part));
    setText(moment, atStart ? t("At the start") : t("Now"));
  };
  details.addEventListener("toggle", () => refresh(instruments.progress()));
  return { element: h("li", {}, details), refresh };
}
