import "./property-fields.css";
import chevronIcon from "lucide-static/icons/chevron-down.svg";
import { t } from "../language";
import { type Control, toggle } from "./controls";
import { h, icon } from "./dom";
import { type Commit, numberField, textField } from "./field";
import { brief } from "./format";
import { applies, changesFor, type Properties, type Property, pathOf, valueIn } from "./properties";

/** As many digits as a field has room for. */
export const DIGITS = 6;

/** Where the values come from and go. */
export interface Subject {
  fields: Property[];
  read(): Properties | null;
  /** Returns what is wrong with the changes, if they are refused. */
  change(changes: Properties): string | undefined;
}

/** The fields of one subject at a time: the main ones, and the rest under "More properties". */
export class PropertyFields {
  readonly major = h("div", { class: "fields" });
  readonly #minor = h("div", { class: "fields" });
  readonly more = h(
    "details",
    { class: "more-fields" },
    h("summary", {}, icon(chevronIcon), t("More properties")),
    this.#minor,
  );
  #controls: [Property, Control<unknown>][] = [];

  /** `nameShown` gives what a part's name reads as. */
  constructor(private readonly nameShown: (name: string) => string) {}

  /** Makes the fields anew. */
  build({ fields, read, change }: Subject): void {
    this.#controls = fields.map((property) => {
      const control = controlFor(property, (value) => change(changesFor(read() ?? {}, property, value)));
      control.element.classList.toggle("wide", property.wide === true);
      return [property, control];
    });
    const elements = (isMinor: boolean): HTMLElement[] =>
      this.#controls.filter(([{ minor = false }]) => minor === isMinor).map(([, { element }]) => element);
    this.major.replaceChildren(...elements(false));
    // Where switches head the fields below them, none may move up to fill a gap.
    for (const grid of [this.major, this.#minor])
      grid.classList.toggle(
        "headed",
        fields.some(({ wide }) => wide),
      );
    this.#minor.replaceChildren(...elements(true));
  }

  /** A field that does not apply is only hidden, so that the switch that brings it keeps the focus. */
  show(properties: Properties | null, isSecret: (path: string) => boolean): void {
    for (const [property, control] of this.#controls) {
      const shown = isSecret(pathOf(property)) ? null : properties;
      control.element.hidden = !shown || !applies(property, shown);
      const value = valueIn(shown ?? {}, property);
      control.show(property.key === "name" && typeof value === "string" ? this.nameShown(value) : value);
    }
    this.major.hidden = !properties;
    this.more.hidden = this.#controls.every(([{ minor }, { element }]) => !minor || element.hidden);
  }
}

/** Sets `value` only when the scene's has changed, which leaves a picker that is open alone. */
export function picker(
  input: HTMLInputElement | HTMLSelectElement,
  commit: (value: string) => void,
): (value: string) => void {
  let shown: string | undefined;
  input.addEventListener("change", () => commit(input.value));
  return (value) => {
    if (value !== shown) input.value = value;
    shown = value;
  };
}

function controlFor(property: Property, commit: Commit<unknown>): Control<unknown> {
  const { type, unit, values } = property;
  const [label, blank] = [t(property.label), property.blank && t(property.blank)];
  if (type === "switch") {
    const { element, show } = toggle(label, commit);
    return { element, show: (on) => show(on === true) };
  }
  if (type === "color" || type === "menu") {
    const options = Object.entries(values ?? {}).map(([value, text]) => h("option", { value }, t(text)));
    const input = type === "menu" ? h("select", {}, ...options) : h("input", { type: "color" });
    const show = picker(input, (value) => commit(value || null));
    const box = h("label", {}, h("span", {}, label), h("span", { class: "field-box" }, input));
    const empty = type === "menu" ? "" : "#000000";
    return { element: h("div", { class: "field" }, box), show: (value) => show(String(value ?? empty)) };
  }
  const field =
    type === "text"
      ? textField({ label, unit }, (text) => commit(text.trim() || null), blank)
      : numberField({ label, unit }, commit, blank);
  const show = (value: unknown): void =>
    field.show(typeof value === "number" ? brief(value, DIGITS) : String(value ?? ""));
  return { element: field.element, show };
}
