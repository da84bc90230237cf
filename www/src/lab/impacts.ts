import chevronIcon from "lucide-static/icons/chevron-down.svg";
import earlierIcon from "lucide-static/icons/chevron-left.svg";
import laterIcon from "lucide-static/icons/chevron-right.svg";
import { apart, inSentence, msg, t } from "../language";
import { button, toggle } from "../ui/controls";
import { h, icon, setText } from "../ui/dom";
import { amount } from "../ui/format";
import { exportButtons } from "./export";
import type { Entry, Instruments, Motion, Party } from "./instruments";
import type { Lab, Section } from "./lab";
import { largest, measured, reading } from "./numbers";
import { type Heading, ofPart, QUANTITIES, type Quantity, TIME, totalOf } from "./quantities";
import { type Cell, type Table, tabulate } from "./table";
import { foldable, ROWS_SHOWN, remark, swatch, tableView, whenChanged } from "./widgets";

export const MOMENTS = ["before", "after"] as const;

export interface Measure extends Heading {
  read(motion: Motion): number;
  /** Whether its sum over both sides means anything. */
  adds: boolean;
}

const measureOf = (quantity: Quantity, read: Measure["read"]): Measure => ({
  get label() {
    return inSentence(QUANTITIES[quantity].label);
  },
  unit: QUANTITIES[quantity].unit,
  adds: QUANTITIES[quantity].adds,
  read,
});
const along = (axis: 0 | 1): Measure[] => [
  measureOf(axis === 0 ? "vx" : "vy", ({ velocity }) => velocity[axis]),
  measureOf(axis === 0 ? "px" : "py", ({ momentum }) => momentum[axis]),
];
const KINETIC = measureOf("kinetic", ({ kinetic }) => kinetic);
export const MEASURES = [...along(0), ...along(1), KINETIC];

const EDGES = {
  left: msg("The left edge"),
  right: msg("The right edge"),
  bottom: msg("The bottom edge"),
  top: msg("The top edge"),
};

/** As in "momentum x before". */
export function timed(quantity: string, when: (typeof MOMENTS)[number]): string {
  return when === "before" ? t("{quantity} before", { quantity }) : t("{quantity} after", { quantity });
}

/** What there is to say of an impact: nothing of an axis along which neither side moves. */
export function measuresOf({ parties }: Entry): Measure[] {
  const moves = (axis: 0 | 1): boolean =>
    parties.some((party) => MOMENTS.some((when) => party[when].velocity[axis] !== 0));
  return [...([0, 1] as const).filter(moves).flatMap(along), KINETIC];
}

export function total({ parties }: Entry, { read }: Measure, when: (typeof MOMENTS)[number]): number {
  return parties.reduce((sum, party) => sum + read(party[when]), 0);
}

export function impulseOn({ before, after }: Party): number[] {
  return after.momentum.map((part, axis) => part - before.momentum[axis]);
}

/** The size of what each side was given. */
const impulseOf = ({ parties }: Entry): number => Math.hypot(...impulseOn(parties[0]));

/** One impact in full, and the log of them all. */
export function impacts(lab: Lab): Section {
  const { instruments } = lab;
  const [title, card, empty, cap] = [
    h("span"),
    h("div"),
    remark(t("None yet. Each one will be timed and tabled here.")),
    remark(),
  ];
  const log = tableView(t("Impact log"));
  const summary = h("span");
  const all = h("details", { class: "lab-more" }, h("summary", {}, icon(chevronIcon), summary), log.element);
  const pause = toggle(t("Pause at each impact"), (on) => lab.update({ pauseAtImpacts: on }));
  // The card follows the latest impact, until the user turns it to another.
  let [latest, shown] = [-1, -1];
  const turner = (label: string, icon: string, by: number): HTMLButtonElement =>
    button({
      label,
      icon,
      compact: true,
      run() {
        shown = Math.max(0, Math.min(shown + by, instruments.progress().impacts - 1));
        refresh(instruments.progress());
      },
    });
  const turners = h(
    "span",
    { class: "lab-actions", dir: "ltr" },
    turner(t("Earlier impact"), earlierIcon, -1),
    turner(t("Later impact"), laterIcon, 1),
  );
  const exports = exportButtons(
    lab,
    () => t("the impacts"),
    () => logTable(instruments, instruments.progress().impacts),
  );
  const showCard = whenChanged(([entry]: [Entry | undefined, tracked: unknown, width: number]) => {
    // It never shrinks within a run, or the graphs below would jump at every impact.
    card.style.minHeight = entry ? `${card.offsetHeight}px` : "";
    if (!entry) return card.replaceChildren();
    for (const abreast of [3, 2, 1]) {
      card.replaceChildren(impactCard(instruments, entry, abreast));
      if ([...card.querySelectorAll("table")].every((table) => table.offsetWidth <= card.offsetWidth)) break;
    }
  });

  const body: Section = {
    element: h("div", {}, card, empty, all, cap, pause.element),
    refresh({ impacts, mostImpacts, tracked }) {
      showCard([instruments.impacts(Math.max(shown, 0), 1)[0], tracked, card.offsetWidth]);
      empty.hidden = impacts > 0;
      all.hidden = impacts < 2;
      setText(summary, t("All {count} impacts", { count: impacts }));
      setText(cap, impacts === mostImpacts ? t("The log is full. Reset to begin another.") : "");
      if (all.open) log.show(logTable(instruments, ROWS_SHOWN + 1));
      pause.show(lab.setup.pauseAtImpacts);
    },
  };
  const section = foldable(lab, "impacts", title, body, turners, exports);
  const refresh: Section["refresh"] = (progress) => {
    if (latest !== progress.impactsSoFar - 1 || shown >= progress.impacts) shown = latest = progress.impactsSoFar - 1;
    const isOpen = !lab.setup.folded.includes("impacts");
    const [entry] = instruments.impacts(Math.max(shown, 0), 1);
    setText(title, entry && isOpen ? t("Impact at {time}", { time: amount(reading(entry.time), "s") }) : t("Impacts"));
    exports.hidden = !entry;
    turners.hidden = !isOpen || progress.impacts < 2;
    section.refresh(progress);
  };
  all.addEventListener("toggle", () => refresh(instruments.progress()));
  return { element: section.element, refresh };
}

export function otherSide(instruments: Instruments, { parties, scenery, wall, edge }: Entry): string {
  if (parties[1]) return instruments.nameOf(parties[1]);
  if (scenery !== null) return instruments.nameOf({ kind: "body", id: scenery });
  return wall === null ? t(EDGES[edge as keyof typeof EDGES]) : instruments.nameOf({ kind: "wall", id: wall });
}

/** Splits `measures` into tables of at most `abreast`. Each axis begins a table, and the energy joins the last. */
function grouped(measures: Measure[], abreast: number): Measure[][] {
  if (measures.length <= abreast) return [measures];
  const first = Math.min(abreast, 2);
  return [measures.slice(0, first), ...grouped(measures.slice(first), abreast)];
}

/** Tables with a row for each side and one for their total. */
function impactCard(instruments: Instruments, entry: Entry, abreast: number): HTMLElement {
  const groups = grouped(measuresOf(entry), abreast);
  const tables = groups.map((group) => {
    const cells = (read: (measure: Measure, when: (typeof MOMENTS)[number]) => number | undefined): HTMLElement[] =>
      group.flatMap((measure) => {
        const scale = largest(entry.parties.map((party) => MOMENTS.map((when) => measure.read(party[when]))));
        const values = MOMENTS.map((when) => read(measure, when));
        return values.map((value) => h("td", {}, value === undefined ? "" : reading(value, scale)));
      });
    const side = (party: Party): HTMLElement => {
      const name = h("th", { scope: "row" }, swatch(instruments.face(party)?.color ?? ""), instruments.nameOf(party));
      return h("tr", {}, name, ...cells(({ read }, when) => read(party[when])));
    };
    const sums = cells((measure, when) => (measure.adds ? total(entry, measure, when) : undefined));
    const names = group.map(({ label, unit }) =>
      h("th", { colspan: 2, scope: "colgroup" }, label, h("small", {}, apart(`(${unit})`))),
    );
    const moments = group.flatMap(() =>
      MOMENTS.map((when) => h("th", { scope: "col" }, when === "before" ? t("before") : t("after"))),
    );
    return h(
      "table",
      { class: "lab-table lab-impact" },
      h("thead", {}, h("tr", {}, h("td", { rowspan: 2 }), ...names), h("tr", {}, ...moments)),
      h("tbody", {}, ...entry.parties.map(side)),
      entry.parties.length > 1 ? h("tfoot", {}, h("tr", {}, h("th", { scope: "row" }, t("Total")), ...sums)) : "",
    );
  });
  const scroller = h(
    "div",
    { class: "lab-scroller lab-tall", role: "group", tabindex: 0, "aria-label": t("Impact") },
    ...tables,
  );
  const other = otherSide(instruments, entry);
  const impulse = t("Impulse {size}.", { size: measured(impulseOf(entry), "N·s") });
  const against = t("Against {other}.", { other: entry.scenery === null ? inSentence(other) : other });
  return h("div", {}, scroller, remark(entry.parties[1] ? impulse : `${against} ${impulse}`));
}

/** A row for each of the first `count` impacts. */
function logTable(instruments: Instruments, count: number): Table {
  type Column = [Heading, (entry: Entry) => Cell];
  const pairs = (
    whose: (quantity: string) => string,
    measures: Measure[],
    read: (entry: Entry, measure: Measure, when: (typeof MOMENTS)[number]) => number,
  ): Column[] =>
    measures.flatMap((measure) =>
      MOMENTS.map(
        (when): Column => [
          { label: whose(timed(measure.label, when)), unit: measure.unit },
          (entry) => read(entry, measure, when),
        ],
      ),
    );
  const sides = [t("First"), t("Second")].flatMap((side, index): Column[] => [
    [{ label: ofPart(side, inSentence(t("Mass"))), unit: "kg" }, ({ parties }) => parties[index]?.mass ?? Number.NaN],
    ...pairs(
      (quantity) => ofPart(side, quantity),
      MEASURES,
      ({ parties }, { read }, when) => (parties[index] ? read(parties[index][when]) : Number.NaN),
    ),
  ]);
  return tabulate(instruments.impacts(0, count), [
    [{ label: t("Impact") }, (_, index) => index + 1],
    [TIME, ({ time }) => time],
    [{ label: t("First") }, ({ parties }) => instruments.nameOf(parties[0])],
    [{ label: t("Second") }, (entry) => otherSide(instruments, entry)],
    ...sides,
    ...pairs(
      totalOf,
      MEASURES.filter(({ adds }) => adds),
      total,
    ),
    [{ label: t("Impulse"), unit: "N·s" }, impulseOf],
  ]);
}
