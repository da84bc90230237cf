import { t } from "../language";
import type { Sandbox } from "../sandbox";

/** How src/editor/selection/clipping.rs begins its text. */
const MARK = /^\s*\{\s*"caromParts"/;

/** Copied parts. They go to the system's clipboard too where that is allowed, so that another tab can take them. */
export class Clipboard {
  #text: string | undefined;

  /** `pasting` is called before parts are added. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly pasting: () => void,
  ) {
    // Ahead of the listener that would open the text as a scene.
    addEventListener("paste", (event) => this.#take(event), { capture: true });
  }

  get isFull(): boolean {
    return this.#text !== undefined;
  }

  /** Whether the selection held anything to copy. */
  copy(): boolean {
    const text = this.sandbox.runner.copy();
    if (text === undefined) {
      this.sandbox.toast.show(t("A joint cannot be copied alone. Select what it holds."));
      return false;
    }
    this.#text = text;
    // Paste then still works within this tab.
    navigator.clipboard?.writeText(text).catch(() => {});
    return true;
  }

  paste(text = this.#text): void {
    if (text === undefined) return;
    this.pasting();
    this.sandbox.runner.paste(text);
  }

  #take(event: ClipboardEvent): void {
    const text = event.clipboardData?.getData("text/plain") ?? "";
    const isTyping = event.target instanceof Element && event.target.matches("textarea, [type=text], dialog *");
    const isOurs = MARK.test(text) || (this.isFull && text === "" && !event.clipboardData?.files.length);
    if (isTyping || !isOurs) return;
    event.preventDefault();
    event.stopPropagation();
    this.paste(text || this.#text);
  }
}
