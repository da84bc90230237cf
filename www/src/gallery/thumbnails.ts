import { mount, View } from "../../../lib/view";
import { type Entry, startsOf, withStart } from "../desk/catalogue";
import { h } from "../ui/dom";

/** Milliseconds of stepping before the page gets a turn. */
const SLICE = 8;

/** Has the engine draw each thumbnail once it scrolls into sight: one at a time, a slice at a time, off screen. */
export class Thumbnails {
  readonly #entries = new Map<Element, Entry>();
  readonly #wanted = new Set<HTMLCanvasElement>();
  readonly #sight = new IntersectionObserver((changes) => this.#notice(changes));
  #busy = false;

  /** A canvas that will show `entry`. */
  add(entry: Entry): HTMLCanvasElement {
    const canvas = h("canvas", { class: "thumbnail", "aria-hidden": "true" });
    this.#entries.set(canvas, entry);
    this.#sight.observe(canvas);
    return canvas;
  }

  #notice(changes: IntersectionObserverEntry[]): void {
    for (const { target, isIntersecting } of changes) {
      this.#wanted[isIntersecting ? "add" : "delete"](target as HTMLCanvasElement);
    }
    if (!this.#busy) void this.#drawWanted();
  }

  async #drawWanted(): Promise<void> {
    this.#busy = true;
    for (const canvas of this.#wanted) {
      const entry = this.#entries.get(canvas);
      if (entry && (await this.#draw(entry, canvas))) {
        this.#sight.unobserve(canvas);
        this.#wanted.delete(canvas);
      }
    }
    this.#busy = false;
  }

  /** Gives up, and returns false, if the canvas goes out of sight. */
  async #draw(entry: Entry, canvas: HTMLCanvasElement): Promise<boolean> {
    await turn();
    const studio = document.body.appendChild(h("div", { class: "studio", inert: true }));
    const scene = withStart(entry.text, entry.big ? startsOf(entry.text).at(-1) : undefined);
    const view = await mount(studio, scene, { paused: true, pointer: {}, webgl: false });
    const runner = View.runner(view);
    let left = entry.steps;
    while (left > 0 && this.#wanted.has(canvas)) {
      for (const end = performance.now() + SLICE; left > 0 && performance.now() < end; left--) runner.step();
      await turn();
    }
    if (left === 0) {
      runner.draw();
      Object.assign(canvas, { width: view.canvas.width, height: view.canvas.height });
      canvas.getContext("2d")?.drawImage(view.canvas, 0, 0);
      canvas.classList.add("drawn");
    }
    view.destroy();
    studio.remove();
    return left === 0;
  }
}

function turn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}
