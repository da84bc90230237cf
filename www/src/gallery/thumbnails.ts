import { mount, View } from "../../../lib/view";
import { h } from "../ui/dom";
import { inTurns, turn } from "../ui/tasks";

/** A scene, and how many steps into its run it is drawn. */
export interface Subject {
  scene(): string | Promise<string>;
  steps: number;
}

/** Has the engine draw each thumbnail once it scrolls into sight: one at a time, a slice at a time, off screen. */
export class Thumbnails {
  readonly #subjects = new WeakMap<Element, Subject>();
  readonly #wanted = new Set<HTMLCanvasElement>();
  readonly #sight = new IntersectionObserver((changes) => this.#notice(changes));
  #busy = false;

  /** A canvas that will show `subject`. */
  add(subject: Subject): HTMLCanvasElement {
    const canvas = h("canvas", { class: "thumbnail", "aria-hidden": "true" });
    this.#subjects.set(canvas, subject);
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
      const subject = this.#subjects.get(canvas);
      if (subject && (await this.#draw(subject, canvas))) {
        this.#sight.unobserve(canvas);
        this.#wanted.delete(canvas);
      }
    }
    this.#busy = false;
  }

  /** Gives up, and returns false, if the canvas goes out of sight. */
  async #draw(subject: Subject, canvas: HTMLCanvasElement): Promise<boolean> {
    await turn();
    const studio = document.body.appendChild(h("div", { class: "studio", inert: true }));
    let view: View;
    try {
      view = await mount(studio, await subject.scene(), { paused: true, pointer: {}, webgl: false });
    } catch {
      // A damaged work has no picture. Opening it says what is wrong.
      studio.remove();
      return true;
    }
    const runner = View.runner(view);
    let left = subject.steps;
    await inTurns(() => {
      if (left === 0 || !this.#wanted.has(canvas)) return true;
      runner.step();
      return --left === 0;
    });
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
