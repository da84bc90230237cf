import type { MountOptions } from "./options.js";
import { mount, type SceneInput, type View } from "./view.js";

const TAG = "carom-scene";
const STYLE = `
  :host { display: block; position: relative; width: 100%; aspect-ratio: 16 / 9 }
  :host([hidden]) { display: none }
  div { position: absolute; inset: 0 }
  slot { display: none }
  :host([elements]) { isolation: isolate }
  :host([elements]) div { z-index: -1 }
  :host([elements]) slot:not([hidden]) { display: contents }`;
/** The attributes, each of which has a property of the same name. */
const FLAGS = ["paused", "walls", "impacts", "sound"];
const TEXTS = ["src", "background", "pointer", "keys", "image", "emoji", "obstacles", "elements"];
/** For a tag that has `elements` and no scene. */
const HEAP = {
  version: 1,
  gravity: [0, -9.81],
  bounds: { min: [0, 0], max: [6, 4] },
  view: { boundsFollowWindow: true },
};

/** `<carom-scene>`. It fires `load` once its scene runs, `error` if it cannot, and `impacts` if that is asked for. */
export interface SceneElement extends HTMLElement {
  /** The running scene, once it has loaded. */
  readonly view: View | undefined;
  /** A scene to run, in place of `src` and of one inside the tag. It has no attribute. */
  scene: SceneInput | undefined;
  /** The URL of a scene. Like each of the properties below, it reflects its attribute. */
  src: string;
  paused: boolean;
  background: string;
  walls: boolean;
  /** Any of `add`, `carry` or `carry-loose`, and `zoom`; or `none`. */
  pointer: string;
  keys: "" | "focus" | "page";
  image: string;
  emoji: string;
  /** A selector. */
  obstacles: string;
  /** A selector. */
  elements: string;
  impacts: boolean;
  sound: boolean;
}

declare global {
  interface HTMLElementTagNameMap {
    "carom-scene": SceneElement;
  }
}

/** Does nothing on a server or in a worker, or if another copy of Carom came first. */
export function defineElement(): void {
  if (!globalThis.customElements || customElements.get(TAG)) return;
  const Element = elementClass();
  for (const name of FLAGS) Object.defineProperty(Element.prototype, name, flag(name));
  for (const name of TEXTS) Object.defineProperty(Element.prototype, name, words(name));
  customElements.define(TAG, Element);
}

const flag = (name: string): PropertyDescriptor & ThisType<Element> => ({
  get(): boolean {
    return this.hasAttribute(name);
  },
  // A framework sets the property for `walls=""` too.
  set(value: unknown): void {
    this.toggleAttribute(name, value === "" || Boolean(value));
  },
});

const words = (name: string): PropertyDescriptor & ThisType<Element> => ({
  get(): string {
    return this.getAttribute(name) ?? "";
  },
  set(value: unknown): void {
    if (value === undefined || value === null || value === "") this.removeAttribute(name);
    else this.setAttribute(name, String(value));
  },
});

function elementClass(): CustomElementConstructor {
  return class extends HTMLElement {
    static observedAttributes = [...FLAGS, ...TEXTS];
    readonly #room = document.createElement("div");
    /** Shows the `elements` that stand inside the tag. */
    readonly #slot = document.createElement("slot");
    #view: View | undefined;
    #scene: SceneInput | undefined;
    /** Aborted when a newer start, or leaving the page, overtakes it. */
    #starting: AbortController | undefined;

    constructor() {
      super();
      // A Content-Security-Policy may forbid a <style>, but not this.
      const sheet = new CSSStyleSheet();
      sheet.replaceSync(STYLE);
      Object.assign(this.attachShadow({ mode: "open" }), { adoptedStyleSheets: [sheet] }).append(
        this.#room,
        this.#slot,
      );
    }

    get view(): View | undefined {
      return this.#view;
    }

    get scene(): SceneInput | undefined {
      return this.#scene;
    }

    set scene(scene: SceneInput | undefined) {
      const isNew = scene !== this.#scene;
      this.#scene = scene;
      if (isNew && this.#starting) this.#restart();
    }

    connectedCallback(): void {
      // A property that was set before the tag was defined hides the one of its class.
      for (const name of [...FLAGS, ...TEXTS, "scene"].filter((name) => Object.hasOwn(this, name))) {
        const value = Reflect.get(this, name);
        Reflect.deleteProperty(this, name);
        Reflect.set(this, name, value);
      }
      this.#restart();
    }

    disconnectedCallback(): void {
      this.#stop();
    }

    attributeChangedCallback(name: string, before: string | null, after: string | null): void {
      if (!this.#starting || before === after) return;
      if (name === "paused" && this.#view) this.#view[after === null ? "play" : "pause"]();
      else if (name === "sound" && this.#view) this.#view.sound = after !== null;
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
      const scene = await sceneOf(this as HTMLElement as SceneElement, signal);
      signal.throwIfAborted();
      this.#slot.hidden = scene === this.textContent && this.childElementCount === 0;
      const view = await mount(this.#room, scene, optionsOf(this));
      if (signal.aborted) return view.destroy();
      this.#view = view;
      this.dispatchEvent(new Event("load"));
    }
  };
}

async function sceneOf(element: SceneElement, signal: AbortSignal): Promise<SceneInput> {
  // The parser announces an element before its content, and a script may add the content after the element.
  await new Promise((resolve) => {
    if (document.readyState !== "loading") return resolve(undefined);
    document.addEventListener("DOMContentLoaded", resolve, { once: true, signal });
  });
  const { scene, src, elements } = element;
  if (scene) return scene;
  if (!src) {
    const script = element.querySelector("script");
    if (elements && !script && !element.textContent?.trimStart().startsWith("{")) return HEAP;
    const text = (script ?? element).textContent;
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
  const action = (name: string) => (name === "carry-loose" ? ["carry", "loose"] : [name, true]);
  const actions = text("pointer")?.split(/[\s,]+/);
  return {
    paused: element.hasAttribute("paused") || undefined,
    background: text("background"),
    walls: element.hasAttribute("walls"),
    pointer: actions && Object.fromEntries(actions.filter((name) => name && name !== "none").map(action)),
    keys: text("keys") as MountOptions["keys"],
    image: text("image"),
    emoji: text("emoji"),
    obstacles: text("obstacles"),
    elements: text("elements"),
    sound: element.hasAttribute("sound"),
    onImpacts: element.hasAttribute("impacts")
      ? (detail) => element.dispatchEvent(new CustomEvent("impacts", { detail }))
      : undefined,
  };
}
