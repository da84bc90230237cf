import chevronIcon from "lucide-static/icons/chevron-down.svg";
import plusIcon from "lucide-static/icons/plus.svg";
import { t } from "../language";
import { button, toggle } from "../ui/controls";
import { h, icon } from "../ui/dom";
import { swinging } from "./columns";
import { addGate, gateEditors } from "./gates";
import type { Lab, Section } from "./lab";
import { MOST_GATES, MOST_READINGS, SECTIONS, type SectionName } from "./lesson";
import type { Readings } from "./readings";

/** Where the instruments wait until they are asked for. */
export function shelf(lab: Lab, readings: Readings): Section {
  const adder = (label: string, name: string, run: () => void): HTMLButtonElement => {
    const element = button({ label, icon: plusIcon, run });
    element.setAttribute("aria-label", name);
    return element;
  };
  const reading = adder(t("Reading"), t("Add a reading"), () => readings.add({ take: "value", y: "speed" }));
  const period = adder(t("Period"), t("Add a period"), () => readings.add({ take: "period", y: swinging(lab) }));
  const gate = adder(t("Photogate"), t("Add a photogate"), () => addGate(lab));
  const switches = (Object.keys(SECTIONS) as SectionName[]).map((name) => {
    const change = (on: boolean): void =>
      lab.update({ shows: [...lab.setup.shows.filter((each) => each !== name), ...(on ? [name] : [])] });
    return { name, ...toggle(t(SECTIONS[name]), change) };
  });
  const editors = gateEditors(lab);
  const element = h(
    "details",
    { class: "lab-more lab-fold" },
    h("summary", {}, icon(chevronIcon), t("More instruments")),
    h("div", { class: "lab-buttons" }, reading, period, gate),
    editors.element,
    ...switches.map(({ element }) => element),
  );
  return {
    element,
    refresh() {
      const { shows, locked, gates } = lab.setup;
      reading.disabled = period.disabled = lab.setup.readings.length >= MOST_READINGS;
      gate.disabled = locked || gates.length >= MOST_GATES;
      for (const { name, show } of switches) show(shows.includes(name));
      editors.show();
    },
  };
}
