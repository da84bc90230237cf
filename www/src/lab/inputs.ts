import { listed, t } from "../language";
import { h, setText } from "../ui/dom";
import { numberField } from "../ui/field";
import { brief } from "../ui/format";
import { changesFor } from "../ui/properties";
import { DIGITS } from "../ui/property-fields";
import { typedValue } from "./columns";
import type { Lab, Section } from "./lab";
import type { Input } from "./lesson";
import type { Heading } from "./quantities";
import { remark, whenChanged } from "./widgets";

/** The values that the lesson leaves open. Typing one takes the run back to its start. */
export function inputs(lab: Lab): Section {
  const [grid, unknowns] = [h("div", { class: "fields" }), remark()];
  let fields: ReturnType<typeof numberField>[] = [];

  function commit(input: Input, value: number | null): string | undefined {
    const typed = typedValue(lab, input);
    return typed && lab.instruments.type(typed.part, true, changesFor(typed.properties, typed.property, value));
  }
  const build = whenChanged((open: [Input, Heading][]) => {
    fields = open.map(([input, heading]) => numberField(heading, (value) => commit(input, value)));
    grid.replaceChildren(...fields.map(({ element }) => element));
  });

  const element = h("div", { class: "lab-inputs" }, grid, unknowns);
  return {
    element,
    refresh() {
      const open = lab.setup.inputs.flatMap((input) => {
        const typed = typedValue(lab, input);
        return typed && !lab.sandbox.hides(input.key, typed.part) ? [{ input, ...typed }] : [];
      });
      build(open.map(({ input, heading }) => [input, heading]));
      open.forEach(({ value }, index) => {
        fields[index].show(typeof value === "number" ? brief(value, DIGITS) : "");
      });
      const hidden = lab.setup.hidden.flatMap((value) => typedValue(lab, value)?.heading.label ?? []);
      setText(unknowns, hidden.length > 0 ? t("Hidden for you to find: {values}.", { values: listed(hidden) }) : "");
      element.hidden = open.length + hidden.length === 0;
    },
  };
}
