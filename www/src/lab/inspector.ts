import chevronIcon from "lucide-static/icons/chevron-down.svg";
import { type Control, choice, toggle } from "../ui/controls";
import { h, icon, setText } from "../ui/dom";
import { type Commit, numberField, textField } from "../ui/field";
import { brief } from "../ui/format";
import type { Part, Progress } from "./instruments";
import type { Lab, Section } from "./lab";
import { changesFor, PROPERTIES, type Property, valueIn } from "./properties";
import { menu, type Options, remark, swatch, whenChanged } from "./widgets";

/** As many digits as a field has room for. */
const DIGITS = 6;

/** The properties of one part, to see and to type. */
export function inspector(lab: Lab): Section {
  const { instruments } = lab;
  const dot = swatch("");
  const parts = menu("Part to inspect", (value) => lab.choose(JSON.parse(value)));
  const moment = choice("Values", { start: "At the start", now: "Now" }, (editing) => lab.update({ editing }));
  const [major, minor] = [h("div", { class: "lab-fields" }), h("div", { class: "lab-fields" })];
  const more = h("details", { class: "lab-more" }, h("summary", {}, icon(chevronIcon), "More properties"), minor);
  const caution = remark();
  let controls: [Property, Control<unknown>][] = [];

  const build = whenChanged(([part, atStart]: [Part, boolean]) => {
    controls = PROPERTIES[part.kind].map((property) => {
      const commit: Commit<unknown> = (value) =>
        instruments.type(part, atStart, changesFor(instruments.properties(part, atStart) ?? {}, property, value));
      return [property, controlFor(property, commit)];
    });
    major.replaceChildren(...controls.filter(([each]) => !each.minor).map(([, { element }]) => element));
    minor.replaceChildren(...controls.filter(([each]) => each.minor).map(([, { element }]) => element));
  });

  function refresh(progress: Progress): void {
    const { part } = lab;
    const atStart = showsStart(lab, progress);
    const properties = instruments.properties(part, atStart);
    const listed = instruments.parts(atStart);
    const keyOf = ({ kind, id }: Part): string => JSON.stringify({ kind, id });
    const options: Options = [...new Map([...listed, part].map((each) => [keyOf(each), instruments.nameOf(each)]))];
    parts.show({ options, value: keyOf(part) });
    dot.hidden = part.kind !== "ball";
    dot.style.color = String(properties?.color ?? "");
    moment.show(atStart ? "start" : "now");

    build([part, atStart]);
    major.hidden = !properties;
    more.hidden = !properties || minor.childElementCount === 0;
    for (const [property, control] of controls) control.show(valueIn(properties ?? {}, property));
    setText(caution, properties ? cautionFor(lab, listed, atStart) : "It is not in the scene at this moment.");
  }

  const top = h("div", { class: "lab-subject" }, dot, parts.element, moment.element);
  return { element: h("div", { class: "lab-inspector" }, top, major, caution, more), refresh };
}

/** Typing into the start resets the run, so that is not offered unasked where it would throw away someone's play. */
function showsStart({ setup, part, instruments }: Lab, { improvised }: Progress): boolean {
  const isWanted = setup.editing ? setup.editing === "start" : !improvised;
  return isWanted && instruments.properties(part, true) !== null;
}

/** Says so where a typed value would seem to do nothing. */
function cautionFor({ part, instruments }: Lab, listed: Part[], atStart: boolean): string {
  if (part.kind !== "ball") return "";
  const own = instruments.properties(part, atStart);
  if (own?.pinned) return "A pinned ball has no velocity or spin.";
  const others = listed.filter(({ kind, id }) => kind === "ball" && id !== part.id);
  const theirs = others.length === 1 ? Number(instruments.properties(others[0], atStart)?.restitution) : 1;
  if (!(theirs < Number(own?.restitution))) return "";
  return `Impacts with ${instruments.nameOf(others[0])} take its smaller restitution, ${brief(theirs, DIGITS)}.`;
}

function controlFor(property: Property, commit: Commit<unknown>): Control<unknown> {
  const { label, type, blank } = property;
  if (type === "switch") {
    const { element, show } = toggle(label, commit);
    return { element, show: (on) => show(on === true) };
  }
  if (type === "color") {
    const input = h("input", { type: "color" });
    input.addEventListener("change", () => commit(input.value));
    const element = h(
      "div",
      { class: "field" },
      h("label", {}, h("span", {}, label), h("span", { class: "field-box" }, input)),
    );
    const show = whenChanged((color: unknown) => {
      input.value = String(color ?? "#000000");
    });
    return { element, show };
  }
  const field =
    type === "text"
      ? textField(property, (text) => commit(text.trim() || null), blank)
      : numberField(property, commit, blank);
  const show = (value: unknown): void =>
    field.show(typeof value === "number" ? brief(value, DIGITS) : String(value ?? ""));
  return { element: field.element, show };
}
