import removeIcon from "lucide-static/icons/x.svg";
import { msg, t, translated } from "../language";
import { button, type Control } from "../ui/controls";
import { h } from "../ui/dom";
import { numberField, textField } from "../ui/field";
import { brief } from "../ui/format";
import { DIGITS } from "../ui/property-fields";
import { usualLabel } from "./columns";
import type { Lab } from "./lab";
import { type Moment, type Reading, TAKES } from "./lesson";
import { momentName } from "./moments";
import { acrossOptions, quantityOptions, subjectFor, subjectOptions } from "./subjects";
import { menu, type Options } from "./widgets";

/** The menus offer so many impacts and peaks. A scene file may name any. */
const EVENTS = [1, 2, 3];
const TYPED = "time";
/** The words that lead a menu of moments. */
const LEADS = { from: msg("from {moment}"), at: msg("at {moment}"), until: msg("until {moment}") };

/** The controls that say what the reading at this `index` is. */
export function readingEditor(lab: Lab, index: number): Control<Reading> {
  const name = t("reading {number}", { number: index + 1 });
  const current = (): Reading => lab.setup.readings[index];
  const change = (changes: Partial<Reading>): undefined => {
    lab.update({
      readings: lab.setup.readings.map((each, place) => (place === index ? { ...each, ...changes } : each)),
    });
  };
  const take = menu(t("What to take for {name}", { name }), (take) => change({ take: take as Reading["take"] }));
  const up = menu(t("Quantity of {name}", { name }), (value) => {
    const y = value as Reading["y"];
    change({ y, of: subjectFor(lab, y, current().of) });
  });
  const across = menu(t("Horizontal axis of {name}", { name }), (x) =>
    change({ x: x === "time" ? undefined : (x as Reading["x"]) }),
  );
  const subject = menu(t("Subject of {name}", { name }), (of) => change({ of }));
  const from = momentEditor(lab, t("Start of {name}", { name }), (from) => change({ from }));
  const to = momentEditor(lab, t("End of {name}", { name }), (to) => change({ to }));
  const label = textField({ label: t("Name of {name}", { name }) }, (text) =>
    change({ label: text.trim() || undefined }),
  );
  const remove = button({
    label: t("Remove {name}", { name }),
    icon: removeIcon,
    compact: true,
    once: true,
    run: () => lab.update({ readings: lab.setup.readings.filter((_, place) => place !== index) }),
  });
  const element = h(
    "div",
    { class: "lab-editor" },
    h("div", { class: "lab-axes" }, take.element, up.element, subject.element, remove),
    h("div", { class: "lab-axes lab-moments" }, across.element, from.menu, to.menu),
    h("div", { class: "fields" }, label.element, from.field, to.field),
  );
  return {
    element,
    show(reading) {
      const isValue = reading.take === "value";
      take.show({ options: Object.entries(translated(TAKES)), value: reading.take });
      up.show({ options: [["time", t("Time")], ...quantityOptions()], value: reading.y });
      subject.show({ options: subjectOptions(lab, reading.y, reading.of), value: reading.of });
      across.show({ options: acrossOptions(), value: reading.x ?? "time" });
      across.element.hidden = reading.take !== "slope" && reading.take !== "area";
      from.show(isValue ? undefined : "from", reading.from ?? "start");
      to.show(isValue ? "at" : "until", reading.to ?? "now");
      label.show(lab.sandbox.wording(reading.label ?? ""));
      label.element.querySelector("input")?.setAttribute("placeholder", usualLabel(lab, reading));
    },
  };
}

interface MomentEditor {
  menu: HTMLElement;
  field: HTMLElement;
  /** With no `word` to lead its options, it is hidden. */
  show(word: keyof typeof LEADS | undefined, moment: Moment): void;
}

function momentEditor(lab: Lab, label: string, change: (moment: Moment) => undefined): MomentEditor {
  const now = (): number => Number(lab.sandbox.status.time.toPrecision(DIGITS));
  const choice = menu(label, (value) => change(value === TYPED ? now() : value));
  const field = numberField({ label, unit: "s" }, (time) =>
    time === null || time < 0 || time > 1e60 ? t("must be from 0 to 1e60") : change(time),
  );
  return {
    menu: choice.element,
    field: field.element,
    show(word, moment) {
      const isTyped = typeof moment === "number";
      const events = ["impact", "rebound", "peak"].flatMap((event) => EVENTS.map((number) => `${event} ${number}`));
      const all = ["start", "now", TYPED, ...lab.setup.gates.map((_, gate) => `gate ${gate + 1}`), ...events];
      const words: Record<string, string> = {
        start: t("the start"),
        now: word === "at" ? t("present") : t("now"),
        time: t("a time"),
      };
      const value = isTyped ? TYPED : moment;
      const led = (key: string): string => t(LEADS[word ?? "from"], { moment: words[key] ?? momentName(key) });
      const options: Options = [...new Set([...all, value])].map((key) => [key, led(key)]);
      choice.show({ options, value });
      choice.element.hidden = !word;
      field.element.hidden = !word || !isTyped;
      field.show(isTyped ? brief(moment, DIGITS) : "");
    },
  };
}
