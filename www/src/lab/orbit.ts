import { h, setText } from "../ui/dom";
import { exportButtons } from "./export";
import type { Orbit } from "./instruments";
import type { Lab, Section } from "./lab";
import { reading } from "./numbers";
import type { Heading } from "./quantities";
import { type Table, tabulate } from "./table";
import { foldable, remark } from "./widgets";

export const ELEMENTS: [Heading, (orbit: Orbit) => number][] = [
  [{ label: "Period", unit: "s" }, ({ period }) => period],
  [{ label: "Semi-major axis", unit: "m" }, ({ semiMajorAxis }) => semiMajorAxis],
  [{ label: "Eccentricity" }, ({ eccentricity }) => eccentricity],
  [{ label: "Timed period", unit: "s" }, ({ timedPeriod }) => timedPeriod ?? Number.NaN],
  [{ label: "Nearest", unit: "m" }, ({ nearest }) => nearest],
  [{ label: "Farthest", unit: "m" }, ({ farthest }) => farthest],
];
/** Rounding leaves a circle with an eccentricity that is best shown as zero. */
const ROUNDEST = 5e-4;

/** The orbit of the chosen ball or body, in a world with attraction. */
export function orbit(lab: Lab): Section {
  let table: Table = [];
  const [title, unbound] = [h("span"), remark("It is bound to no heavier ball. Choose another, or slow it down.")];
  const values = ELEMENTS.map(() => h("dd"));
  const list = h(
    "dl",
    { class: "lab-fields lab-readings" },
    ...ELEMENTS.map(([{ label }], index) => h("div", {}, h("dt", {}, label), values[index])),
  );
  const body: Section = {
    element: h("div", {}, list, unbound),
    refresh() {
      table.forEach(({ cells, unit }, index) => {
        const value = Number(cells[0]);
        const text = unit ? `${reading(value)} ${unit}` : reading(value < ROUNDEST ? 0 : value);
        setText(values[index], Number.isNaN(value) ? "after a lap" : text);
        values[index].classList.toggle("pending", Number.isNaN(value));
      });
    },
  };
  const exports = exportButtons(lab, "the orbit", () => table);
  const section = foldable(lab, "orbit", title, body, exports);
  return {
    element: section.element,
    refresh(progress) {
      const { instruments, chosen, sandbox } = lab;
      section.element.hidden = !chosen || !sandbox.view.world.settings().attraction?.G;
      if (!chosen || section.element.hidden) return;
      const [found, name] = [instruments.orbit(chosen), instruments.nameOf(chosen)];
      setText(title, found ? `Orbit of ${name} about ${instruments.nameOf(found.primary)}` : `Orbit of ${name}`);
      table = found ? tabulate([found], ELEMENTS) : [];
      list.hidden = exports.hidden = !found;
      unbound.hidden = Boolean(found);
      section.refresh(progress);
    },
  };
}
