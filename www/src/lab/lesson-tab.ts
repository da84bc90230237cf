import removeIcon from "lucide-static/icons/x.svg";
import { inSentence, msg, t } from "../language";
import { titleOf } from "../sandbox";
import { button, type Control, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { numberField, textField } from "../ui/field";
import { brief } from "../ui/format";
import { numbered } from "../ui/kinds";
import { applies, pathOf } from "../ui/properties";
import { typedValue } from "./columns";
import { isId, positive } from "./json";
import type { Lab, Section } from "./lab";
import { type Input, type Lesson, MOST_VALUES } from "./lesson";
import { isSameValue, nameFor, numbersOf, partNamed, WORLD } from "./parts";
import { heading, menu, type Options, remark, whenChanged } from "./widgets";

const NO_SECRET = msg(
  "Hiding is no secret: anyone can unlock a lesson, and its link holds every value for whoever reads it.",
);

type List = "inputs" | "hidden";

/** Where a teacher turns a scene into a lesson. */
export function lessonTab(lab: Lab): Section {
  const note = h("textarea", {
    id: "lab-note",
    rows: 4,
    dir: "auto",
    placeholder: t("What should whoever opens it find out?"),
  });
  note.addEventListener("input", () => {
    lab.note = note.value;
  });
  const { world } = lab.sandbox.view;
  const title = textField(
    { label: t("Title") },
    (name) => void world.setAbout({ name: name.trim() || null }),
    t("Untitled"),
  );
  const picker = valuePicker(lab);
  const lists = [valueList(lab, "inputs", t("Open values")), valueList(lab, "hidden", t("Hidden values"))];
  const run = runFields(lab);
  const lock = toggle(t("Lock the apparatus"), (locked) => lab.update({ locked }));
  const reminder = remark(t(NO_SECRET));
  const authoring = h(
    "div",
    {},
    h("hr"),
    title.element,
    heading(h("label", { for: note.id }, t("Note for the link"))),
    note,
    heading(t("Values")),
    picker.element,
    ...lists.map(({ element }) => element),
    remark(t(NO_SECRET)),
    remark(t("Open values and readings are the columns of the trials. Add readings under Measure, More instruments.")),
    h("hr"),
    run.element,
  );
  const element = h(
    "div",
    {},
    lock.element,
    remark(t("A lock puts the tools away, and leaves only the open values to type. Unlock it to change the lesson.")),
    reminder,
    authoring,
    remark(t("A link from Share carries all of this, and the lab's graphs and overlays, but no trials.")),
  );
  return {
    element,
    refresh() {
      lock.show(lab.setup.locked);
      authoring.hidden = lab.setup.locked;
      reminder.hidden = !lab.setup.locked || lab.setup.hidden.length === 0;
      const { name } = lab.sandbox.status;
      title.show(name ? titleOf({ name }) : "");
      if (note.value !== lab.note) note.value = lab.note;
      for (const { show } of [picker, ...lists, run]) show();
    },
  };
}

/** Picks a number of the inspected part, to leave open or to hide. */
function valuePicker(lab: Lab): Control<void> {
  let key = "";
  const parts = menu(t("Part of the value"), (name) => lab.choose(partNamed(name) ?? lab.part));
  const keys = menu(t("Value"), (value) => {
    key = value;
  });
  const adder = (label: string, list: List): HTMLButtonElement =>
    button({
      label,
      run() {
        const value = { of: nameFor(lab.part), key };
        const others = (each: List): Input[] => lab.setup[each].filter((other) => !isSameValue(other, value));
        lab.update({ inputs: others("inputs"), hidden: others("hidden"), [list]: [...others(list), value] });
      },
    });
  const [open, hide] = [adder(t("Leave open"), "inputs"), adder(t("Hide"), "hidden")];
  return {
    element: h(
      "div",
      { class: "lab-picker" },
      parts.element,
      keys.element,
      h("span", { class: "lab-buttons" }, open, hide),
    ),
    show() {
      const { instruments, part, setup } = lab;
      const listed = [...instruments.parts(true), part];
      const properties = instruments.properties(part, true);
      const numbers = properties ? numbersOf(part).filter((each) => applies(each, properties)) : [];
      const options: Options = numbers.map((each) => [pathOf(each), t(each.label)]);
      if (!options.some(([path]) => path === key)) key = options[0]?.[0] ?? "";
      parts.show({
        options: [...new Map(listed.map((each) => [nameFor(each), instruments.nameOf(each)]))],
        value: nameFor(part),
      });
      keys.show({ options, value: key });
      open.disabled = !key || setup.inputs.length >= MOST_VALUES;
      hide.disabled = !key || setup.hidden.length >= MOST_VALUES;
    },
  };
}

/** Each has a field for what students see it called. */
function valueList(lab: Lab, list: List, title: string): Control<void> {
  const rows = h("div");
  const element = h("div", { role: "group", "aria-label": title, tabindex: -1 }, heading(title), rows);
  let fields: Control<string>[] = [];
  const build = whenChanged((names: string[]) => {
    fields = names.map((name, index) => {
      const rename = (text: string): undefined => {
        const label = text.trim() || undefined;
        lab.update({ [list]: lab.setup[list].map((each, place) => (place === index ? { ...each, label } : each)) });
      };
      return textField({ label: t("Name for {name}", { name }) }, rename, name);
    });
    const row = (name: string, index: number): HTMLElement => {
      const run = (): void => {
        element.parentElement?.querySelector("select")?.focus();
        lab.update({ [list]: lab.setup[list].filter((_, place) => place !== index) });
      };
      const remove = button({ label: t("Remove {name}", { name }), icon: removeIcon, compact: true, once: true, run });
      return h("div", { class: "lab-value" }, fields[index].element, remove);
    };
    rows.replaceChildren(...names.map(row));
  });
  return {
    element,
    show() {
      const values: Input[] = lab.setup[list];
      build(
        values.map(
          ({ of, key }) =>
            typedValue(lab, { of, key })?.heading.label ??
            t("{part}, which is gone", { part: inSentence(numbered(partNamed(of) ?? WORLD)) }),
        ),
      );
      for (const [index, { label }] of values.entries()) fields[index].show(lab.sandbox.wording(label ?? ""));
      element.hidden = values.length === 0;
    },
  };
}

function runFields(lab: Lab): Control<void> {
  const take = (changes: Partial<Lesson>): undefined => void lab.update(changes);
  const stop = numberField(
    { label: t("Pause at"), unit: "s" },
    (stopAt) => (stopAt === null || positive(stopAt) ? take({ stopAt }) : t("must be positive, and at most 1e60")),
    t("never"),
  );
  const noise = numberField(
    { label: t("Noise"), unit: "%" },
    (percent) =>
      !percent || (percent > 0 && percent <= 50) ? take({ noise: (percent ?? 0) / 100 }) : t("must be from 0 to 50"),
    t("none"),
  );
  const seed = numberField(
    { label: t("Seed") },
    (seed) => (isId(seed ?? 0) ? take({ seed: seed ?? 0 }) : t("must be a whole number from 0 to 4294967295")),
    "0",
  );
  return {
    element: h(
      "div",
      {},
      h("div", { class: "fields" }, stop.element, noise.element, seed.element),
      remark(t("Noise scatters the readings of each trial by that share. One seed gives everyone the same scatter.")),
    ),
    show() {
      const { setup } = lab;
      stop.show(setup.stopAt ? brief(setup.stopAt, 6) : "");
      noise.show(setup.noise ? brief(100 * setup.noise, 6) : "");
      seed.show(setup.seed ? String(setup.seed) : "");
    },
  };
}
