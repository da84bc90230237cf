import { t, translated } from "../language";
import { button, choice, nameKey, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { keyLabel } from "../ui/key-names";
import { GROUPS, type Group, OPTIONS, type OptionName, type Tool } from "./catalogue";

/** Explains the tool in hand, and offers its options and the rest of its group. */
export class Card {
  readonly element = h("div", { class: "tool-card" });
  readonly #title = h("strong");
  readonly #help = h("span");
  readonly #chosen: Partial<Record<OptionName, string | boolean>> = {};
  readonly #options = new Map<OptionName, HTMLElement>();
  readonly #groups = new Map<Group, HTMLElement>();
  readonly #buttons = new Map<Tool, HTMLElement>();

  constructor(pick: (tool: Tool) => void, changed: () => void) {
    for (const name of Object.keys(OPTIONS) as OptionName[]) {
      this.#options.set(
        name,
        optionControl(name, (value) => {
          this.#chosen[name] = value;
          changed();
        }),
      );
    }
    for (const group of GROUPS.filter(({ tools }) => tools.length > 1)) {
      for (const tool of group.tools)
        this.#buttons.set(
          tool,
          toolButton(faceOf(tool), tool.key, () => pick(tool)),
        );
      const buttons = group.tools.flatMap((tool) => this.#buttons.get(tool) ?? []);
      const names = { "aria-label": t(group.label), "data-group": group.label.english };
      this.#groups.set(group, h("div", { class: "members", role: "group", ...names }, ...buttons));
    }
    this.element.append(...this.#groups.values(), h("p", {}, this.#title, this.#help), ...this.#options.values());
  }

  /** The values of the options that `tool` has. */
  settings(tool: Tool): object {
    return Object.fromEntries((tool.options ?? []).map((name) => [name, this.#chosen[name]]));
  }

  show(tool: Tool, group: Group): void {
    for (const [name, element] of this.#options) element.hidden = !tool.options?.includes(name);
    for (const [each, element] of this.#groups) element.hidden = each !== group;
    for (const [each, element] of this.#buttons) element.setAttribute("aria-pressed", String(each === tool));
    this.#title.textContent = t(tool.label);
    this.#title.hidden = this.#groups.has(group);
    this.#help.textContent = t(tool.help);
    this.element.style.setProperty("--row", String(GROUPS.indexOf(group)));
  }
}

type Face = Record<"label" | "icon" | "help", string>;

export const faceOf = ({ label, icon, help }: Tool): Face => ({ label: t(label), icon, help: t(help) });

export function toolButton(face: Face, key: string | undefined, run: () => void): HTMLElement {
  const element = button({ label: face.label, icon: face.icon, run });
  if (key) nameKey(element, key);
  element.title = `${face.label}${key ? ` (${keyLabel(key)})` : ""}. ${face.help}`;
  return element;
}

function optionControl(name: OptionName, change: (value: string | boolean) => void): HTMLElement {
  const option = OPTIONS[name];
  if ("on" in option) {
    const control = toggle(t(option.label), change);
    control.show(option.on);
    return control.element;
  }
  const control = choice<string>(t(option.label), translated<string>(option.values), change);
  control.show(Object.keys(option.values)[0] ?? null);
  return control.element;
}
