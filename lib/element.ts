import type { MountOptions } from "./options.js";
import { mount, type View } from "./view.js";

const TAG = "carom-scene";
const STYLE = `
  :host { display: block; position: relative; width: 100%; aspect-ratio: 16 / 9 }
  :host([hidden]) { display: none }
  div { position: absolute; inset: 0 }`;

/** `<carom-scene>`. It fires `load` once its scene runs, `error` if it cannot, and `impacts` if that is asked for. */
export interface SceneElement extends HTMLElement {
  /** The running scene, once it has loaded. */
  readonly view: View | undefined;
}

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": SceneElement;
  }
}

/** Does nothing on a server or in a worker, or if another copy of Carom came first. */
export function defineElement(): void {
  if (!globalThis.customElements || customElements.get(TAG)) return;
  customElements.define(TAG, elementClass());
}

function elementClass(): CustomElementConstructor {
  return class extends HTMLElement implements SceneElement {
    static observedAttributes = "src paused background walls pointer keys image emoji obstacles impacts".split(" ");
    readonly #room = document.createElement("div");
    #view: View | undefined;
    /** Aborted when a newer start, or leaving the page, overtakes it. */
    #starting: AbortController | undefined;

    constructor() {
      super();
      // A Content-Security-Policy may forbid a <style>, but not this.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
      Object.assign(this.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] }).append(this.#room);
    }

    get view(): View | undefined {
      return this.#view;
    }

    connectedCallback(): void {
      this.#restart();
    }

    disconnectedCallback(): void {
      this.#stop();
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      if (!this.#starting || before === after) return;
      if (name === "paused" && this.#view) this.#view[after === null ? "play" : "pause"]();
      else this.#restart();
    }

    #stop(): void {
      this.#starting?.abort();
      this.#view?.destroy();
      this.#starting = this.#view = undefined;
    }

    #restart(): void {
      this.#stop();
      this.#starting = new AbortController();
      const { signal } = this.#starting;
      this.#start(signal).catch((error: Error) => {
        if (signal.aborted) return;
        console.error(`<${TAG}>: ${error.message}`);
        this.dispatchEvent(new ErrorEvent("error", { message: error.message, error }));
      });
    }

    async #start(signal: AbortSignal): Promise<void> {
      const scene = await sceneOf(this, signal);
      signal.throwIfAborted();
      const view = await mount(this.#room, scene, optionsOf(this));
      if (signal.aborted) return view.destroy();
      this.#view = view;
      this.dispatchEvent(new Event("load"));
    }
  };
}

async function sceneOf(element: HTMLElement, signal: AbortSignal): Promise<string> {
  // The parser announces an element before its content, and a script may add the content after the element.
  await new Promise((resolve) => {
    if (document.readyState !== "loading") return resolve(undefined);
    document.addEventListener("DOMContentLoaded", resolve, { once: true, signal });
  });
  const src = element.getAttribute("src");
  if (!src) {
    const text = (element.querySelector("script") ?? element).textContent;
    if (!text?.trim()) throw new Error("it needs a `src`, or a scene inside it");
    return text;
  }
  const response = await fetch(src, { signal }).catch((cause) => {
    throw new Error(`could not fetch ${src}`, { cause });
  });
  if (!response.ok) throw new Error(`could not fetch ${src}: status ${response.status}`);
  return response.text();
}

function optionsOf(element: HTMLElement): MountOptions {
  const text = (name: string) => element.getAttribute(name) ?? undefined;
  const actions = text("pointer")?.split(/[\s,]+/);
  return {
    paused: element.hasAttribute("paused") || undefined,
    background: text("background"),
    walls: element.hasAttribute("walls"),
    pointer:
      actions && Object.fromEntries(actions.filter((name) => name && name !== "none").map((name) => [name, true])),
    keys: text("keys") as MountOptions["keys"],
    image: text("image"),
    emoji: text("emoji"),
    obstacles: text("obstacles"),
    onImpacts: element.hasAttribute("impacts")
      ? (detail) => element.dispatchEvent(new CustomEvent("impacts", { detail }))
      : undefined,
  };
}
