import "./controls.css";
import { h, icon } from "./dom";
import { ariaShortcut, keyLabel } from "./key-names";
import type { Binding, Keys } from "./keys";

/** A control, and the way to make it show a value that changed elsewhere. */
export interface Control<Value> {
  element: HTMLElement;
  show(value: Value): void;
}

/** How a button looks. */
interface Face {
  label: string;
  /** The text of an SVG. */
  icon?: string;
  /** Shows the icon alone; the label still names it. */
  compact?: boolean;
}

interface Action {
  run: () => void;
  /** Whether a double click counts as one, as where the first click puts another button under the pointer. */
  once?: boolean;
}

export function button({ run, once, ...face }: Face & Action): HTMLButtonElement {
  const element = h("button", { type: "button", class: "button" });
  relabel(element, face);
  element.addEventListener("click", ({ detail }) => (once && detail > 1) || run());
  return element;
}

/** A button, and a key that does the same and is named in its tooltip. */
export function command(keys: Keys, options: Face & Binding): HTMLButtonElement {
  const element = button(options);
  nameKey(element, options.key);
  relabel(element, options);
  keys.bind(options);
  return element;
}

/** Tells assistive technology, and `relabel`, which key does the same as `element`. */
export function nameKey(element: HTMLElement, key: string): void {
  element.dataset.key = key;
  element.setAttribute("aria-keyshortcuts", ariaShortcut(key));
}

export function relabel(element: HTMLElement, face: Face): void {
  const { key } = element.dataset;
  element.title = key ? `${face.label} (${keyLabel(key)})` : face.label;
  element.setAttribute("aria-label", face.label);
  element.replaceChildren(
    ...(face.icon ? [icon(face.icon)] : []),
    ...(face.compact ? [] : [h("span", { class: "label" }, face.label)]),
  );
}

/** Small print in a panel. */
export function note(text: string): HTMLElement {
  return h("p", { class: "note" }, text);
}

export function toggle(label: string, change: (on: boolean) => void): Control<boolean> {
  const input = h("input", { type: "checkbox", role: "switch" });
  input.addEventListener("change", () => change(input.checked));
  return {
    element: h("label", { class: "toggle" }, label, input),
    show(on) {
      input.checked = on;
    },
  };
}

let choiceCount = 0;

/** One of a few values, side by side. `null` shows none as chosen. */
export function choice<Value extends string>(
  label: string,
  labels: Record<Value, string>,
  change: (value: Value) => void,
): Control<Value | null> {
  const [row, name] = [h("div", { class: "segments" }), `choice-${++choiceCount}`];
  const inputs = (Object.keys(labels) as Value[]).map((value) => {
    const input = h("input", { type: "radio", name, value });
    input.addEventListener("change", () => change(value));
    row.append(h("label", {}, input, h("span", {}, labels[value])));
    return input;
  });
  return {
    element: h("fieldset", { class: "choice" }, h("legend", {}, label), row),
    show(value) {
      for (const input of inputs) input.checked = input.value === value;
    },
  };
}
