import { Runner, type Scene, type Thing, type Vector } from "../pkg/carom.js";
import { checkChoice, checkFunction, checkThing, checkVector } from "./arguments.js";
import { type Camera, cameraOf, Lens, missing, setCamera } from "./camera.js";
import { Elements } from "./elements.js";
import type { Host } from "./host.js";
import { Listeners } from "./listeners.js";
import { Lookout } from "./lookout.js";
import { areAlike, obstacleGauge } from "./obstacles.js";
import { checkOptions, isElement, type MountOptions, type PointerActions } from "./options.js";
import { mayCarry, POINTING, type PointingEvent, relayPointers } from "./pointing.js";
import { ready } from "./ready.js";
import { type DrawingEvent, Sheet } from "./sheets.js";
import { playNotes, speaker } from "./sound.js";
import { Sprites, sharedSprite } from "./sprites.js";
import type { World } from "./world.js";

/** A scene, as JSON text or as a plain object. An imported JSON file is typed too loosely to pass for a `Scene`. */
export type SceneInput = string | Scene | object;

/** What each type of a view's listener is handed. */
export interface ViewEventMap extends Record<(typeof POINTING)[number], PointingEvent> {
  frame: Event;
  error: ErrorEvent;
  under: DrawingEvent;
  over: DrawingEvent;
}

type Listener = EventListenerOrEventListenerObject | null;

const LAYERS = ["under", "over"];
/** A page gets 16 WebGL contexts, or 8 on Android, and one more kills the oldest. The host may need some too. */
const MOST_CONTEXTS = 4;
const MOST_IMPACTS = 1000;

const usingWebGl = new Set<View>();

/** A scene running on a canvas. */
export class View extends EventTarget {
  readonly canvas: HTMLCanvasElement = document.createElement("canvas");
  /** The running world. Changes to it show at once. */
  readonly world: World;
  #runner: Runner | undefined;
  #isDestroyed = false;
  #stopRelaying: (() => void) | undefined;
  readonly #heedFonts = (): void => this.restyle();
  /** By type, so that nothing is worked out for an event that nobody hears. */
  readonly #listeners = new Map<string, Set<Listener>>();
  readonly #measureObstacles: (() => Float64Array) | undefined;
  #obstacles: Float64Array = new Float64Array();
  readonly #elements: Elements | undefined;
  readonly #lookout: Lookout | undefined;
  readonly #onImpacts: MountOptions["onImpacts"];
  readonly #reducedMotion = matchMedia("(prefers-reduced-motion: reduce)");
  /** Whether it is paused only because the user asks for reduced motion. */
  #heldStill = false;
  #keepsStepping = false;
  #sound = false;

  /** @internal */
  constructor(element: Element, scene: SceneInput, options: MountOptions, sprite?: HTMLCanvasElement) {
    super();
    const { canvas } = this;
    const { paused = this.#reducedMotion.matches, pointer = { carry: true }, room = element } = options;
    const { webgl = usingWebGl.size < MOST_CONTEXTS, walls, keys, background = "", obstacles, elements } = options;
    this.#measureObstacles = obstacles ? obstacleGauge(canvas, obstacles) : undefined;
    this.#onImpacts = options.onImpacts;
    const isIdle = () => Boolean(this.#runner?.idle);
    if (obstacles || elements) this.#lookout = new Lookout(isIdle, (seconds) => this.#look(seconds));

    Object.assign(canvas.style, { display: "block", width: "100%", height: "100%" });
    canvas.style.setProperty("--carom-stage", background);
    // A click gives it the focus, and with that the arrow keys.
    canvas.tabIndex = -1;
    element.append(canvas);
    try {
      if (elements) this.#elements = this.#newElements(element, options, pointer);
      const isChoosy = ["string", "function"].includes(typeof pointer?.carry);
      this.#relayPointers(isChoosy ? (thing) => !mayCarry(pointer, this.world, thing) : undefined);
      const actions = isChoosy ? { ...pointer, carry: true } : pointer;
      const setup = { paused, pointer: actions, pageKeys: keys === "page", webgl, walls };
      const report = (refusal?: string) => this.#report(refusal);
      this.#runner = new Runner(canvas, room, scene, setup, report, sprite, this.#host());
      this.world = this.#runner.world();
      this.sound = options.sound ?? false;
      this.#prepareWorld();
    } catch (error) {
      this.destroy();
      throw error;
    }
    this.#complain = (error) => this.#fail(error);
    if (webgl) usingWebGl.add(this);
    if (options.paused === undefined) {
      this.#heldStill = paused;
      this.#reducedMotion.onchange = () => this.#heedReducedMotion();
    }
    document.fonts.addEventListener("loadingdone", this.#heedFonts);
  }

  /** @internal The frame loop behind a view, for the sandbox. */
  static runner(view: View): Runner {
    if (!view.#runner) throw new Error("This view has been destroyed.");
    return view.#runner;
  }

  /** @internal The sandbox's timeline and graphs go on while its world is at rest. */
  static keepStepping(view: View): void {
    view.#keepsStepping = true;
  }

  /** Whether time passes while it is on screen. */
  get playing(): boolean {
    return View.runner(this).playing;
  }

  /** Whether impacts are heard. */
  get sound(): boolean {
    return this.#sound;
  }

  set sound(isOn: boolean) {
    if (typeof isOn !== "boolean") throw new Error("sound: must be true or false");
    View.runner(this).hear(isOn);
    this.#sound = isOn;
    if (isOn) speaker();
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
    this.#elements?.forget();
    this.#prepareWorld();
  }

  /** Removes the canvas, puts elements back, and frees the world and every listener and context. Safe to call twice. */
  destroy(): void {
    if (this.#isDestroyed) return;
    this.#isDestroyed = true;
    this.#stopRelaying?.();
    document.fonts.removeEventListener("loadingdone", this.#heedFonts);
    this.#lookout?.stop();
    this.#elements?.destroy();
    this.#runner?.free();
    this.#runner = undefined;
    this.world?.free();
    this.#reducedMotion.onchange = null;
    this.canvas.remove();
    usingWebGl.delete(this);
  }

  /** The point of the world at a pixel of the viewport, such as an event's `[clientX, clientY]`. */
  toWorld(pixel: Readonly<Vector>): Vector {
    const lens = this.#lens();
    return lens.toWorld(lens.fromWindow(checkVector("pixel", pixel), this.canvas.getBoundingClientRect()));
  }

  /** The pixel of the viewport at which a point of the world is shown. */
  toScreen(point: Readonly<Vector>): Vector {
    const lens = this.#lens();
    return lens.toWindow(lens.toCanvas(checkVector("point", point)), this.canvas.getBoundingClientRect());
  }

  /** Where it looks now. */
  get camera(): Camera {
    return cameraOf(View.runner(this));
  }

  /** Looks at a `center`, at a `scale`, at all from `min` to `max`, or after the thing to `follow`. */
  setCamera(changes: Partial<Camera>): void {
    setCamera(View.runner(this), changes);
  }

  /** Shows the whole scene again. */
  fit(): void {
    View.runner(this).fit();
  }

  /** Where a thing is drawn, which is up to a step behind the world. */
  poseOf(thing: Thing): { position: Vector; angle: number } | undefined {
    const pose = View.runner(this).pose(...checkThing("thing", thing));
    return pose && { position: [pose[0], pose[1]], angle: pose[2] };
  }

  /** Has the pointer of `event`, which is down, carry a thing until it lets go. */
  grab(thing: Thing, event: PointerEvent): void {
    if (!this.poseOf(thing)) throw new Error(missing("thing", thing));
    if (typeof event?.pointerId !== "number") throw new Error("event: must be a PointerEvent");
    View.runner(this).grab(...checkThing("thing", thing), event);
  }

  /** The body of one of its `elements`. */
  thingOf(element: Element): Thing | undefined {
    if (!isElement(element)) throw new Error(`element: must be an element, not ${element}`);
    return this.#elements?.thingOf(element);
  }

  /** The element that follows a thing. */
  elementOf(thing: Thing): Element | undefined {
    const [isBody, id] = checkThing("thing", thing);
    return isBody ? this.#elements?.elementOf(id) : undefined;
  }

  /** Asks for a frame, for when a listener has something new to draw and the world may be at rest. */
  redraw(): void {
    View.runner(this).wake(0);
  }

  /** Reads the page's colours and fonts again. */
  restyle(): void {
    View.runner(this).restyle();
  }

  /** Like `addEventListener`, but returns a function that removes the listener. */
  on<Type extends keyof ViewEventMap>(type: Type, listener: (event: ViewEventMap[Type]) => void): () => void {
    checkChoice("type", type, ["frame", "error", ...LAYERS, ...POINTING]);
    checkFunction("listener", listener);
    this.addEventListener(type, listener as EventListener);
    return () => this.removeEventListener(type, listener as EventListener);
  }

  /** @internal */
  override addEventListener(type: string, listener: Listener, options?: boolean | AddEventListenerOptions): void {
    super.addEventListener(type, listener, options);
    this.#listeners.set(type, (this.#listeners.get(type) ?? new Set()).add(listener));
    if (LAYERS.includes(type)) this.#runner?.wake(0);
  }

  /** @internal */
  override removeEventListener(type: string, listener: Listener, options?: boolean | EventListenerOptions): void {
    super.removeEventListener(type, listener, options);
    this.#listeners.get(type)?.delete(listener);
    if (LAYERS.includes(type)) this.#runner?.wake(0);
  }

  #isHeard(type: string): boolean {
    return Boolean(this.#runner && this.#listeners.get(type)?.size);
  }

  #lens(): Lens {
    return new Lens(View.runner(this));
  }

  /** Until the view has started, a fault rejects its `mount`. */
  #complain = (error: Error): void => {
    throw error;
  };

  #fail(error: Error): void {
    if (!this.#isHeard("error")) console.error(error);
    this.dispatchEvent(new ErrorEvent("error", { message: error.message, error }));
  }

  #newElements(host: Element, options: MountOptions, pointer: PointerActions): Elements {
    const stage = {
      canvas: this.canvas,
      world: () => this.world,
      lens: () => this.#lens(),
      poseOf: (thing: Thing) => this.poseOf(thing),
      grab: (thing: Thing, event: PointerEvent) => this.grab(thing, event),
      mayCarry: pointer?.carry ? (thing: Thing) => mayCarry(pointer, this.world, thing) : undefined,
      complain: (error: Error) => this.#complain(error),
    };
    return new Elements(host, stage, options);
  }

  #relayPointers(guards?: (thing: Thing) => boolean): void {
    const pointed = {
      canvas: this.canvas,
      isHeard: (type: string) => this.#isHeard(type),
      dispatchEvent: (event: Event) => this.dispatchEvent(event),
      thingUnder: (event: Event) => View.runner(this).thingUnder(event),
      toWorld: (pixel: Vector) => this.toWorld(pixel),
      guards,
    };
    this.#stopRelaying = relayPointers(pointed);
  }

  #host(): Host {
    const sprites = new Sprites(this.canvas, (failure) => {
      this.#runner?.restyle();
      if (failure && this.#runner) this.#fail(failure);
    });
    const sheets: Record<string, Sheet> = {};
    const drawn = (layer: string) => {
      if (!this.#isHeard(layer)) return undefined;
      sheets[layer] ??= new Sheet();
      this.dispatchEvent(sheets[layer].begin(layer, this.canvas, this.#lens()));
      return sheets[layer].canvas;
    };
    return {
      beginFrame: () => this.#measurePage(),
      beforeStep: () => Listeners.of(this.world).beforeStep(),
      afterStep: () => Listeners.of(this.world).afterStep(),
      needsSteps: () => this.#keepsStepping || Listeners.of(this.world).hearSteps,
      sheets: () => LAYERS.map(drawn),
      sprite: (...details) => sprites.make(...details),
    };
  }

  #prepareWorld(): void {
    if (this.#onImpacts) this.world.logImpacts(MOST_IMPACTS);
    this.#measurePage();
    this.#elements?.place();
  }

  #measurePage(): void {
    if (this.#runner) this.#elements?.measure();
    if (!this.#measureObstacles) return;
    this.#obstacles = this.#measureObstacles();
    this.#runner?.placeObstacles(this.#obstacles);
  }

  /** Between frames. Obstacles that have moved are left to a frame, whose steps have them travel and throw. */
  #look(seconds: number): void {
    const haveMoved = this.#measureObstacles && !areAlike(this.#obstacles, this.#measureObstacles());
    if (haveMoved && this.playing) {
      View.runner(this).wake(seconds);
      return;
    }
    if (haveMoved) this.#measurePage();
    else this.#elements?.measure();
    this.#elements?.place();
  }

  #report(refusal?: string): void {
    if (refusal) this.#fail(new Error(refusal));
    if (refusal || !this.#runner) return;
    this.#elements?.place();
    if (this.#sound) playNotes(this.#runner.takeNotes());
    const impacts = this.#onImpacts ? this.world.takeImpacts() : [];
    // The frame loop would swallow what the callback throws.
    if (impacts.length > 0) queueMicrotask(() => this.#runner && this.#onImpacts?.(impacts));
    this.dispatchEvent(new Event("frame"));
    this.#lookout?.start();
  }

  #heedReducedMotion(): void {
    const wantsToPlay = this.playing || this.#heldStill;
    this.#heldStill = wantsToPlay && this.#reducedMotion.matches;
    View.runner(this).playing = wantsToPlay && !this.#heldStill;
  }
}

/** Runs `scene` on a canvas that fills `element`. */
export async function mount(element: Element, scene: SceneInput, options: MountOptions = {}): Promise<View> {
  if (!isElement(element)) throw new Error(`mount needs an element, not ${element}`);
  checkOptions(options);
  const [sprite] = await Promise.all([sharedSprite(options), ready()]);
  return new View(element, scene, options, sprite);
}
