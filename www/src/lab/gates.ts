import removeIcon from "lucide-static/icons/x.svg";
import { msg, t } from "../language";
import { button, type Control } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { numberField } from "../ui/field";
import { brief } from "../ui/format";
import { exportButtons } from "./export";
import type { Vector } from "./instruments";
import type { Lab, Section } from "./lab";
import { momentName } from "./moments";
import { QUANTITIES, TIME } from "./quantities";
import { type Table, tabulate } from "./table";
import { foldable, heading, remark, tableView } from "./widgets";

const DEGREE = Math.PI / 180;
/** A beam as it is typed: its middle, its length and its angle. */
const MEASURES = [
  { label: msg("Gate {number} x"), unit: "m" },
  { label: msg("Gate {number} y"), unit: "m" },
  { label: msg("Gate {number} length"), unit: "m", isPositive: true },
  { label: msg("Gate {number} angle"), unit: "°" },
];

function measuresOf([[x1, y1], [x2, y2]]: Vector[]): number[] {
  return [(x1 + x2) / 2, (y1 + y2) / 2, Math.hypot(x2 - x1, y2 - y1), Math.atan2(y2 - y1, x2 - x1) / DEGREE];
}

function beamOf([x, y, length, angle]: number[]): Vector[] {
  const [right, up] = [Math.cos(angle * DEGREE), Math.sin(angle * DEGREE)].map((part) => Number(part.toFixed(15)));
  return [-length / 2, length / 2].map((half) => [x + half * right, y + half * up]);
}

/** Puts up an upright beam near the middle of the stage. */
export function addGate(lab: Lab): void {
  const [{ center, gridStep }, { gates, shows }] = [lab.instruments.lettering(), lab.setup];
  const [x, y] = center.map((coordinate) => Math.round(coordinate / gridStep) * gridStep);
  const beam = beamOf([x + gates.length * gridStep, y, 2 * gridStep, 90]);
  lab.update({ gates: [...gates, beam], shows: shows.includes("gates") ? shows : [...shows, "gates"] });
}

export function passesTable({ instruments }: Lab): Table {
  const passes = instruments.passes();
  return tabulate(passes, [
    [{ label: t("Gate") }, ({ gate }) => gate],
    [{ label: t("Thing") }, ({ thing }) => instruments.nameOf(thing)],
    [TIME, ({ time }) => time],
    [{ label: t("Since the last"), unit: "s" }, ({ time }, index) => time - passes[index - 1]?.time],
    [QUANTITIES.speed, ({ speed }) => speed],
  ]);
}

/** What has crossed the photogates. */
export function gates(lab: Lab): Section {
  const [view, empty] = [tableView(t("Photogates")), remark()];
  const body: Section = {
    element: h("div", {}, view.element, empty),
    refresh() {
      const table = passesTable(lab);
      view.element.hidden = table[0].cells.length === 0;
      setText(empty, view.element.hidden ? t("A gate times the centre of whatever crosses it.") : "");
      view.show(table);
    },
  };
  const exports = exportButtons(
    lab,
    () => t("the photogates"),
    () => passesTable(lab),
  );
  const section = foldable(lab, "gates", t("Photogates"), body, exports);
  return {
    element: section.element,
    refresh(progress) {
      section.element.hidden = lab.setup.gates.length === 0;
      if (!section.element.hidden) section.refresh(progress);
    },
  };
}

/** Fields for the place of each gate. They are part of the apparatus, so a lock takes them away. */
export function gateEditors(lab: Lab): Control<void> {
  const [element, editors] = [h("div", { tabindex: -1 }), [] as Control<Vector[]>[]];
  return {
    element,
    show() {
      const beams = lab.setup.locked ? [] : lab.setup.gates;
      while (editors.length < beams.length)
        element.append(editors[editors.push(gateEditor(lab, editors.length)) - 1].element);
      for (const editor of editors.splice(beams.length)) {
        if (editor.element.contains(document.activeElement)) element.focus();
        editor.element.remove();
      }
      for (const [index, editor] of editors.entries()) editor.show(beams[index]);
    },
  };
}

function gateEditor(lab: Lab, index: number): Control<Vector[]> {
  const number = index + 1;
  const fields = MEASURES.map(({ label, unit, isPositive }, place) =>
    numberField({ label: t(label, { number }), unit }, (value) => {
      if (value === null || Math.abs(value) > 1e50) return t("is too large");
      if (isPositive && value <= 0) return t("must be positive");
      const typed = (beam: Vector[]): Vector[] =>
        beamOf(measuresOf(beam).map((old, each) => (each === place ? value : old)));
      lab.update({ gates: lab.setup.gates.map((beam, each) => (each === index ? typed(beam) : beam)) });
      return undefined;
    }),
  );
  const run = (): void => lab.removeGate(index);
  const remove = button({
    label: t("Remove {name}", { name: momentName(`gate ${number}`) }),
    icon: removeIcon,
    compact: true,
    once: true,
    run,
  });
  const grid = h("div", { class: "lab-fields lab-halves" }, ...fields.map(({ element }) => element));
  return {
    element: h("div", {}, heading(t("Gate {number}", { number }), h("span", { class: "lab-actions" }, remove)), grid),
    show(beam) {
      for (const [place, value] of measuresOf(beam).entries()) fields[place].show(brief(value, 6));
    },
  };
}
