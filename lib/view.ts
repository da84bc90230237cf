import { Runner, type World } from "../pkg/carom.js";
import { ready } from "./ready";

/** A scene, as JSON text or as a plain object. */
export type SceneInput = string | object;

/** What the pointer may do. Each is off unless named. */
export interface PointerActions {
  /** A click adds a ball, a drag launches one, and holding pours. */
  add?: boolean;
  /** Dragging a ball carries it, and letting go throws it. */
  carry?: boolean;
  /** The wheel and a pinch zoom; two fingers, the right button and a drag with Shift pan. */
  zoom?: boolean;
}

export interface MountOptions {
  /** By default, true only where the user asks for reduced motion. */
  paused?: boolean;
  /** By default, `{ carry: true }`. */
  pointer?: PointerActions;
  /** Whether arrow keys steer a ship only while the canvas has the focus (the default), or anywhere on the page. */
  keys?: "focus" | "page";
  /** The element whose shape a scene with `view.boundsFollowWindow` takes, if not the one mounted on. */
  room?: Element;
  /** False draws with Canvas 2D, and leaves the page's few WebGL contexts to others. */
  webgl?: boolean;
}

/**
 * A scene running on a canvas. It fires `frame` after it draws, and `error` (an `ErrorEvent`) when the world refuses
 * what a gesture asked of it.
 */
export class View extends EventTarget {
  readonly canvas = document.createElement("canvas");
  /** The running world. Changes to it show at once. */
  readonly world: World;
  #runner: Runner | undefined;

  constructor(element: Element, scene: SceneInput, options: MountOptions) {
    super();
    const {
      paused = matchMedia("(prefers-reduced-motion: reduce)").matches,
      pointer = { carry: true },
      keys = "focus",
      room = element,
      webgl = true,
    } = options;
    Object.assign(this.canvas.style, { display: "block", width: "100%", height: "100%" });
    // A click gives it the focus, and with that the arrow keys.
    this.canvas.tabIndex = -1;
    element.append(this.canvas);
    try {
      const setup = { paused, pointer, pageKeys: keys === "page", webgl };
      this.#runner = new Runner(this.canvas, room, scene, setup, (message?: string) => {
        this.dispatchEvent(message ? new ErrorEvent("error", { message }) : new Event("frame"));
      });
    } catch (error) {
      this.canvas.remove();
      throw error;
    }
    this.world = this.#runner.world();
  }

  /** The frame loop behind a view, for the sandbox. The package does not export this class, only its type. */
  static runner(view: View): Runner {
    if (!view.#runner) throw new Error("This view has been destroyed.");
    return view.#runner;
  }

  get playing(): boolean {
    return View.runner(this).playing;
  }

  play(): void {
    View.runner(this).playing = true;
  }

  pause(): void {
    View.runner(this).playing = false;
  }

  /** Replaces the scene and fits the view to it. A scene that is wrong throws, and the old one runs on. */
  load(scene: SceneInput): void {
    View.runner(this).load(scene);
  }

  /** Removes the canvas, and frees the world and every listener and context. Safe to call twice. */
  destroy(): void {
    if (!this.#runner) return;
    this.#runner.free();
    this.#runner = undefined;
    this.world.free();
    this.canvas.remove();
  }
}

/** Runs `scene` on a canvas that fills `element`. */
export async function mount(element: Element, scene: SceneInput, options: MountOptions = {}): Promise<View> {
  await ready();
  return new View(element, scene, options);
}
