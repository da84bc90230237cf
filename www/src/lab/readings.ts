import editIcon from "lucide-static/icons/pencil.svg";
import { t } from "../language";
import { button, type Control } from "../ui/controls";
import { h } from "../ui/dom";
import { readingHeadings, withNoise } from "./columns";
import type { Lab, Section } from "./lab";
import { MOST_READINGS, type Reading } from "./lesson";
import { measured } from "./numbers";
import { nameFor, WORLD } from "./parts";
import { readingEditor } from "./reading-editor";
import type { Trials } from "./trials";
import { foldable, type Pairs, readouts } from "./widgets";

export interface Readings extends Section {
  /** Adds one of the chosen thing, and shows the controls that say what it is. */
  add(reading: Omit<Reading, "of">): void;
}

/** Each reading as it stands, with this trial's noise. */
export function readingsShown(lab: Lab, trials: Trials): Pairs {
  return readingHeadings(lab).map(({ label, unit }, index) => {
    const reading = lab.setup.readings[index];
    if (lab.instruments.withholdsReading(reading)) return [label, t("hidden")];
    return [label, measured(withNoise(lab, lab.instruments.read(reading), trials.running, index), unit)];
  });
}

/** The numbers that a trial keeps, as they stand. */
export function readings(lab: Lab, trials: Trials): Readings {
  const [values, list] = [readouts(), h("div")];
  const editors: Control<Reading>[] = [];
  let isEditing = false;
  let taken = "";
  const edit = button({
    label: t("Edit the readings"),
    icon: editIcon,
    compact: true,
    run() {
      isEditing = !isEditing;
      unfold({});
    },
  });
  const unfold = (changes: { readings?: Reading[] }): void =>
    lab.update({ ...changes, folded: lab.setup.folded.filter((fold) => fold !== "readings") });

  const body: Section = {
    element: h("div", {}, values.element, list),
    refresh({ revision, row }) {
      const { readings } = lab.setup;
      const count = isEditing ? readings.length : 0;
      while (editors.length < count) list.append(editors[editors.push(readingEditor(lab, editors.length)) - 1].element);
      for (const { element } of editors.splice(count)) {
        if (element.contains(document.activeElement)) edit.focus();
        element.remove();
      }
      for (const [index, editor] of editors.entries()) editor.show(readings[index]);

      const state = `${revision} ${row} ${trials.running}`;
      if (state === taken) return;
      taken = state;
      values.show(readingsShown(lab, trials));
    },
  };
  const section = foldable(lab, "readings", t("Readings"), body, h("span", { class: "lab-actions" }, edit));
  return {
    element: section.element,
    refresh(progress) {
      section.element.hidden = lab.setup.readings.length === 0;
      isEditing &&= !section.element.hidden;
      edit.setAttribute("aria-pressed", String(isEditing));
      section.refresh(progress);
    },
    add(reading) {
      isEditing = true;
      unfold({
        readings: [...lab.setup.readings, { ...reading, of: nameFor(lab.chosen ?? WORLD) }].slice(0, MOST_READINGS),
      });
      this.refresh(lab.instruments.progress());
      editors.at(-1)?.element.querySelector("select")?.focus();
    },
  };
}
