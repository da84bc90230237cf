import { Runner, type Scene } from "../pkg/carom.js";
import { obstacleGauge } from "./obstacles.js";
import { checkOptions, type MountOptions } from "./options.js";
import { ready } from "./ready.js";
import { spriteFor } from "./sprite.js";
import type { World } from "./world.js";

/** A scene, as JSON text or as a plain object. An imported JSON file is typed too loosely to pass for a `Scene`. */
export type SceneInput = string | Scene | object;

/** A page gets 16 WebGL contexts, or 8 on Android, and one more kills the oldest. The host may need some too. */
const MOST_CONTEXTS = 4;
const MOST_IMPACTS = 1000;

const usingWebGl = new Set<View>();

/**
 * A scene running on a canvas. It fires `frame` after it draws, and `error` (an `ErrorEvent`) when the world refuses
 * what a gesture asked of it.
 */
export class View extends EventTarget {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  /** The running world. Changes to it show at once. */
  readonly world: World;
  #runner: Runner | undefined;
  readonly #measureObstacles: (() => Float64Array) | undefined;
  readonly #onImpacts: MountOptions["onImpacts"];
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Whether it is paused only because the user asks for reduced motion. */
  #heldStill = false;

  /** @internal */
  constructor(element: Element, scene: SceneInput, options: MountOptions, sprite?: HTMLCanvasElement) {
    super();
    const { canvas } = this;
    const { paused = this.#reducedMotion.matches, pointer = { carry: true }, room = element } = options;
    const { webgl = usingWebGl.size < MOST_CONTEXTS, walls, keys, background = "", obstacles } = options;
    this.#measureObstacles = obstacles ? obstacleGauge(canvas, obstacles) : undefined;
    this.#onImpacts = options.onImpacts;

    Object.assign(canvas.style, { display: "block", width: "100%", height: "100%" });
    canvas.style.setProperty("--carom-stage", background);
    // A click gives it the focus, and with that the arrow keys.
    canvas.tabIndex = -1;
    element.append(canvas);
    try {
      const setup = { paused, pointer, pageKeys: keys === "page", webgl, walls };
      this.#runner = new Runner(canvas, room, scene, setup, (refusal?: string) => this.#report(refusal), sprite);
      this.world = this.#runner.world();
      this.#prepareWorld();
    } catch (error) {
      this.destroy();
      throw error;
    }
    if (webgl) usingWebGl.add(this);
    if (options.paused === undefined) {
      this.#heldStill = paused;
      this.#reducedMotion.onchange = () => this.#heedReducedMotion();
    }
  }

  /** @internal The frame loop behind a view, for the sandbox. */
  static runner(view: View): Runner {
    if (!view.#runner) throw new Error("This view has been destroyed.");
    return view.#runner;
  }

  /** Whether time passes while it is on screen. */
  get playing(): boolean {
    return View.runner(this).playing;
  }

  play(): void {
    View.runner(this).playing = true;
    this.#heldStill = false;
  }

  pause(): void {
    View.runner(this).playing = false;
    this.#heldStill = false;
  }

  /** Replaces the scene and fits the view to it. A scene that is wrong throws, and the old one runs on. */
  load(scene: SceneInput): void {
    View.runner(this).load(scene);
    this.#prepareWorld();
  }

  /** Removes the canvas, and frees the world and every listener and context. Safe to call twice. */
  destroy(): void {
    this.#runner?.free();
    this.#runner = undefined;
    this.world?.free();
    this.#reducedMotion.onchange = null;
    this.canvas.remove();
    usingWebGl.delete(this);
  }

  #prepareWorld(): void {
    if (this.#onImpacts) this.world.logImpacts(MOST_IMPACTS);
    this.#placeObstacles();
  }

  #placeObstacles(): void {
    if (this.#measureObstacles) this.#runner?.placeObstacles(this.#measureObstacles());
  }

  #report(refusal?: string): void {
    if (refusal) return void this.dispatchEvent(new ErrorEvent("error", { message: refusal }));
    if (!this.#runner) return;
    this.#placeObstacles();
    const impacts = this.#onImpacts ? this.world.takeImpacts() : [];
    // The frame loop would swallow what the callback throws.
    if (impacts.length > 0) queueMicrotask(() => this.#runner && this.#onImpacts?.(impacts));
    this.dispatchEvent(new Event("frame"));
  }

  #heedReducedMotion(): void {
    const wantsToPlay = this.playing || this.#heldStill;
    this.#heldStill = wantsToPlay && this.#reducedMotion.matches;
    View.runner(this).playing = wantsToPlay && !this.#heldStill;
  }
}

/** Runs `scene` on a canvas that fills `element`. */
export async function mount(element: Element, scene: SceneInput, options: MountOptions = {}): Promise<View> {
  if (element?.nodeType !== 1) throw new Error(`mount needs an element, not ${element}`);
  checkOptions(options);
  const [sprite] = await Promise.all([spriteFor(options), ready()]);
  return new View(element, scene, options, sprite);
}
