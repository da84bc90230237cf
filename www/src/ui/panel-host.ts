import "./panel-host.css";
import closeIcon from "lucide-static/icons/x.svg";
import { type Message, t } from "../language";
import type { Layout } from "../layout";
import { button, command } from "./controls";
import { h } from "./dom";
import type { Keys } from "./keys";

export interface Panel {
  label: Message;
  /** The text of an SVG, for its button if it has one. */
  icon?: string;
  key?: string;
  content: HTMLElement;
  /** Called as it opens. */
  opened?: () => void;
  /** Called as it closes, but not when another panel takes its place. */
  closed?: () => void;
}

/** Shows one panel at a time: beside the stage on a wide screen, and as a sheet below it on a narrow one. */
export class PanelHost {
  readonly #title = h("h2", { id: "panel-title" });
  readonly #body = h("div", { class: "panel-body" });
  readonly #frame = h("section", { class: "panel", "aria-labelledby": "panel-title", tabindex: -1, hidden: true });
  readonly #buttons = new Map<Panel, HTMLElement>();
  #current: Panel | undefined;

  constructor(
    private readonly layout: Layout,
    private readonly keys: Keys,
  ) {
    const run = (): void => this.close();
    const close = button({ label: t("Close"), icon: closeIcon, compact: true, run });
    this.#frame.append(h("header", {}, this.#title, close), this.#body);
    layout.room.append(this.#frame);
    keys.bind({ key: "Escape", label: t("Close the panel"), when: () => this.#current !== undefined, run });
  }

  get current(): Panel | undefined {
    return this.#current;
  }

  /** Gives `panel` a button in the top right bar, and returns the button. */
  add(panel: Panel): HTMLElement {
    const [{ icon, key }, label] = [panel, t(panel.label)];
    const run = (): void => (this.#current === panel ? this.close() : this.open(panel));
    const opener = key ? command(this.keys, { label, icon, key, run }) : button({ label, icon, run });
    opener.setAttribute("aria-expanded", "false");
    this.#buttons.set(panel, opener);
    this.layout.panelBar.append(opener);
    return opener;
  }

  open(panel: Panel): void {
    this.#show(panel);
    this.#title.textContent = t(panel.label);
    this.#body.replaceChildren(panel.content);
    this.#body.scrollTop = 0;
    panel.opened?.();
    this.#frame.focus();
  }

  close(): void {
    if (this.#current && this.#frame.contains(document.activeElement)) this.#buttons.get(this.#current)?.focus();
    this.#current?.closed?.();
    this.#show(undefined);
  }

  #show(panel: Panel | undefined): void {
    this.#current = panel;
    this.#frame.hidden = !panel;
    // For the styles, which cannot ask what an element holds in every supported browser.
    if (panel) this.layout.room.dataset.panel = panel.label.english;
    else delete this.layout.room.dataset.panel;
    for (const [each, opener] of this.#buttons) opener.setAttribute("aria-expanded", String(each === panel));
  }
}
