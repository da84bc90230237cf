import "./field.css";
import { apart, t } from "../language";
import { retold } from "../language/retelling";
import type { Control } from "./controls";
import { h, setText } from "./dom";
import { readNumber } from "./typed-number";

interface Heading {
  label: string;
  unit?: string;
}

/** Takes what was typed, and returns what is wrong with it, if anything. */
export type Commit<Value> = (value: Value) => string | undefined;

let fieldCount = 0;

/**
 * A labelled box that commits on Enter or when left. Refused text stays, with the reason below it, until it is mended
 * or Escape is pressed. The two are siblings, so that in a grid the reason can take a whole row.
 */
export function textField(heading: Heading, commit: Commit<string>, placeholder?: string): Control<string> {
  const problem = h("p", { class: "field-problem", id: `field-problem-${++fieldCount}`, role: "alert" });
  const input = h("input", {
    type: "text",
    dir: "auto",
    placeholder,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
    enterkeyhint: "done",
    "aria-label": heading.unit ? `${heading.label} (${apart(heading.unit)})` : heading.label,
    "aria-describedby": problem.id,
  });
  let [current, isTyped] = ["", false];

  function settle(reason: string | undefined): void {
    isTyped = reason !== undefined;
    input.setAttribute("aria-invalid", String(isTyped));
    setText(problem, reason ? t("{field} {problem}.", { field: heading.label, problem: retold(reason) }) : "");
  }

  input.addEventListener("input", () => {
    isTyped = true;
  });
  input.addEventListener("focus", () => input.select());
  input.addEventListener("change", () => settle(commit(input.value)));
  input.addEventListener("keydown", (event) => {
    if (event.key !== "Escape" || !isTyped) return;
    event.preventDefault();
    input.value = current;
    settle(undefined);
  });

  const box = h("span", { class: "field-box" }, input, h("span", {}, heading.unit ?? ""));
  return {
    element: h("div", { class: "field" }, h("label", {}, h("span", {}, heading.label), box), problem),
    show(text) {
      current = text;
      if (isTyped || input.value === text) return;
      const wasSelected = document.activeElement === input && input.selectionStart !== input.selectionEnd;
      input.value = text;
      // So that typing replaces a value that is running.
      if (wasSelected) input.select();
    },
  };
}

/** With a `placeholder`, it may be left empty, and then commits null. */
export function numberField(heading: Heading, commit: Commit<number | null>, placeholder?: string): Control<string> {
  function read(text: string): string | undefined {
    if (placeholder && text.trim() === "") return commit(null);
    const [typed, { unit }] = [text.trim(), heading];
    // Its own unit may follow. One that begins with a digit, as 1/s does, would run into the number.
    const value = readNumber(unit && !/^\d/.test(unit) && typed.endsWith(unit) ? typed.slice(0, -unit.length) : typed);
    return typeof value === "number" ? commit(value) : value;
  }
  const field = textField(heading, read, placeholder);
  // A number and its unit read from left to right in every language.
  for (const part of field.element.querySelectorAll<HTMLElement>(".field-box, input")) part.dir = "ltr";
  return field;
}
