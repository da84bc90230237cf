import { msg, t } from "../language";
import { h, setText } from "../ui/dom";
import { amount } from "../ui/format";
import { exportButtons } from "./export";
import type { Orbit } from "./instruments";
import type { Lab, Section } from "./lab";
import { reading } from "./numbers";
import { type Heading, named } from "./quantities";
import { type Table, tabulate } from "./table";
import { foldable, remark } from "./widgets";

export const ELEMENTS: [Heading, (orbit: Orbit) => number][] = [
  [named(msg("Period"), "s"), ({ period }) => period],
  [named(msg("Semi-major axis"), "m"), ({ semiMajorAxis }) => semiMajorAxis],
  [named(msg("Eccentricity")), ({ eccentricity }) => eccentricity],
  [named(msg("Timed period"), "s"), ({ timedPeriod }) => timedPeriod ?? Number.NaN],
  [named(msg("Nearest"), "m"), ({ nearest }) => nearest],
  [named(msg("Farthest"), "m"), ({ farthest }) => farthest],
];
/** Rounding leaves a circle with an eccentricity that is best shown as zero. */
const ROUNDEST = 5e-4;

/** The orbit of the chosen ball or body, in a world with attraction. */
export function orbit(lab: Lab): Section {
  let found: Orbit | null = null;
  const table = (): Table => (found ? tabulate([found], ELEMENTS) : []);
  const [title, unbound] = [h("span"), remark(t("It is bound to no heavier ball. Choose another, or slow it down."))];
  const values = ELEMENTS.map(() => h("dd"));
  const list = h(
    "dl",
    { class: "lab-fields lab-readings" },
    ...ELEMENTS.map(([{ label }], index) => h("div", {}, h("dt", {}, label), values[index])),
  );
  const body: Section = {
    element: h("div", {}, list, unbound),
    refresh() {
      table().forEach(({ cells, unit }, index) => {
        const value = Number(cells[0]);
        const text = unit ? amount(reading(value), unit) : reading(value < ROUNDEST ? 0 : value);
        setText(values[index], Number.isNaN(value) ? t("after a lap") : text);
        values[index].classList.toggle("pending", Number.isNaN(value));
      });
    },
  };
  const exports = exportButtons(lab, () => t("the orbit"), table);
  const section = foldable(lab, "orbit", title, body, exports);
  return {
    element: section.element,
    refresh(progress) {
      const { instruments, chosen, sandbox } = lab;
      section.element.hidden = !chosen || !sandbox.view.world.settings().attraction?.G;
      if (!chosen || section.element.hidden) return;
      found = instruments.orbit(chosen);
      const [name, primary] = [instruments.nameOf(chosen), found && instruments.nameOf(found.primary)];
      setText(
        title,
        primary ? t("Orbit of {name} about {primary}", { name, primary }) : t("Orbit of {name}", { name }),
      );
      list.hidden = exports.hidden = !found;
      unbound.hidden = Boolean(found);
      section.refresh(progress);
    },
  };
}
