import "./toast.css";
import { button } from "./controls";
import { h } from "./dom";

/** Long enough to read a sentence twice. */
const MILLISECONDS_SHOWN = 7000;

/** A passing message over the stage, read out by screen readers. A new one replaces the last. */
export class Toast {
  readonly #region = h("div", { class: "toasts", role: "status" });
  #timer: number | undefined;

  constructor(private readonly parent: HTMLElement) {
    parent.append(this.#region);
    // The event does not bubble.
    document.addEventListener("close", () => this.#rise(), { capture: true });
  }

  show(message: string, action?: { label: string; run: () => void }): void {
    this.#rise();
    const toast = h("div", { class: "toast" }, h("span", {}, message));
    if (action) {
      toast.append(button({ label: action.label, run: action.run }));
      toast.lastChild?.addEventListener("click", () => toast.remove());
    }
    this.#region.replaceChildren(toast);
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(() => toast.remove(), MILLISECONDS_SHOWN);
  }

  /** An open dialog covers the page and makes it inert, so the message goes into that. */
  #rise(): void {
    const top = document.querySelector("dialog[open]") ?? this.parent;
    if (this.#region.parentElement !== top) top.append(this.#region);
  }
}
