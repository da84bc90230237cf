// The option `elements`: gives each matching element a body, for as long as it matches.

import type { Body, Thing, Vector, World } from "../pkg/carom.js";
import type { Lens } from "./camera.js";
import type { MountOptions } from "./options.js";
import { hasLeft } from "./pointing.js";
import { Puppet } from "./puppet.js";
import { lendStyles, type Styled } from "./styles.js";

/** A heap of these settles soon. */
const USUAL: Partial<Body> = { restitution: 0.2, friction: 0.5 };
/** In these, a drag selects text or moves a slider. */
const FIELDS = "input, textarea, select, [contenteditable]";

interface Stage {
  canvas: HTMLCanvasElement;
  world(): World;
  lens(): Lens;
  poseOf(thing: Thing): { position: Vector; angle: number } | undefined;
  grab(thing: Thing, event: PointerEvent): void;
  /** Left out if the pointer may carry nothing. */
  mayCarry?: (thing: Thing) => boolean;
  complain(error: Error): void;
}

interface Member {
  puppet: Puppet;
  thing?: { body: number };
  listening: AbortController;
}

const troupes = new Set<Elements>();

/** Whether some view moves this element. */
export const isPuppet = (element: Element): boolean => [...troupes].some((troupe) => troupe.thingOf(element));

export class Elements {
  readonly #stage: Stage;
  /** The element that the page knows the view by. */
  readonly #home: Element;
  readonly #source: string | Element[];
  readonly #keys: MountOptions["elementBody"];
  readonly #members = new Map<Element, Member>();
  /** Those whose bodies have left the world, or were refused. They stay where the page has them. */
  #dropped = new WeakSet<Element>();
  readonly #restoreHost: () => void;

  /** Puts the canvas behind what is in `host`, which is to be done before that is measured. */
  constructor(host: Element, stage: Stage, { elements = [], elementBody }: MountOptions) {
    const { host: tag } = host.getRootNode() as ShadowRoot;
    this.#home = tag?.localName === "carom-scene" ? tag : host;
    // An iterator can be read only once.
    this.#source = typeof elements === "string" ? elements : [...elements];
    [this.#stage, this.#keys] = [stage, elementBody];
    const position = ["static", ""].includes(getComputedStyle(host).position) && "relative";
    this.#restoreHost = lendStyles(host as Styled, { position, isolation: "isolate" });
    Object.assign(stage.canvas.style, { position: "absolute", inset: 0, zIndex: -1 });
    troupes.add(this);
  }

  thingOf(element: Element): Thing | undefined {
    const thing = this.#members.get(element)?.thing;
    return thing && { ...thing };
  }

  elementOf(id: number): Element | undefined {
    return [...this.#members].find(([, { thing }]) => thing?.body === id)?.[0];
  }

  /** Takes in the elements that have come, gone or changed in size, and finds where the layout has each. */
  measure(): void {
    const [{ canvas }, world] = [this.#stage, this.#stage.world()];
    if (canvas.clientWidth === 0) return;
    const wanted = new Set(this.#matches().filter((element) => this.#isMine(element) && isShown(element)));
    for (const [element, { thing }] of this.#members) {
      if (thing && !world.has(thing)) this.#dropped.add(element);
      if (!wanted.has(element) || this.#dropped.has(element)) this.#dismiss(element);
    }
    for (const element of wanted) if (!this.#members.has(element) && !this.#dropped.has(element)) this.#enrol(element);

    // All styles are written before any box is read, so that the page is laid out once.
    const [lens, members] = [this.#stage.lens(), [...this.#members.values()]];
    const unfit = new Set(members.filter(({ puppet }) => puppet.fittedTo !== puppet.measures(lens.scale)));
    for (const { puppet } of unfit) puppet.straighten();
    const frame = canvas.getBoundingClientRect();
    const [across, down] = lens.stretch(frame);
    for (const member of members) {
      const { x, y, width, height } = member.puppet.element.getBoundingClientRect();
      member.puppet.locate(lens.fromWindow([x + width / 2, y + height / 2], frame));
      if (unfit.has(member)) this.#fit(member, [width / across, height / down], lens);
    }
  }

  /** Moves each element to where its body is shown. */
  place(): void {
    const lens = this.#stage.lens();
    for (const { puppet, thing } of this.#members.values()) {
      const pose = thing && this.#stage.poseOf(thing);
      if (pose) puppet.moveTo(lens.toCanvas(pose.position), pose.angle);
    }
  }

  /** Puts every element back, and leaves the bodies to a world that is no more. */
  forget(): void {
    for (const [element, member] of this.#members) {
      member.thing = undefined;
      this.#dismiss(element);
    }
    this.#dropped = new WeakSet();
  }

  destroy(): void {
    this.forget();
    this.#restoreHost();
    troupes.delete(this);
  }

  #matches(): Element[] {
    const source = this.#source;
    return typeof source === "string" ? [...(this.#home.getRootNode() as Document).querySelectorAll(source)] : source;
  }

  /** An element that several views ask for goes to one that holds it, or else to the first. */
  #isMine(element: Element): boolean {
    if (element.contains(this.#home) || element === this.#stage.canvas) return false;
    const others = [...troupes].filter((troupe) => troupe !== this);
    if (this.#home.contains(element)) {
      return !others.some((other) => other.#members.has(element) && other.#home.contains(element));
    }
    return !others.some((other) => other.#members.has(element) || other.#asksForOwn(element));
  }

  #asksForOwn(element: Element): boolean {
    const source = this.#source;
    if (!this.#home.contains(element)) return false;
    return typeof source === "string" ? element.matches(source) : source.includes(element);
  }

  #enrol(element: Element): void {
    for (const other of troupes) other.#dismiss(element);
    const { mayCarry } = this.#stage;
    const member = { puppet: new Puppet(element as Styled, Boolean(mayCarry)), listening: new AbortController() };
    this.#members.set(element, member);
    if (mayCarry) this.#letDrag(member);
  }

  #dismiss(element: Element): void {
    const [member, world] = [this.#members.get(element), this.#stage.world()];
    if (member?.thing && world.has(member.thing)) world.removeBody(member.thing.body);
    member?.listening.abort();
    member?.puppet.restore();
    this.#members.delete(element);
  }

  #fit(member: Member, size: Vector, lens: Lens): void {
    const { puppet, thing } = member;
    const [{ element, own, slot }, world] = [puppet, this.#stage.world()];
    puppet.fittedTo = puppet.measures(lens.scale);
    try {
      const shapes = [puppet.shape(size, lens.scale)];
      if (thing) {
        world.setBody(thing.body, { shapes });
        return;
      }
      const start = {
        position: lens.toWorld([slot[0] + own.e, slot[1] + own.f]),
        angle: -Math.atan2(own.b, own.a) || 0,
      };
      const keys = typeof this.#keys === "function" ? this.#keys(element) : this.#keys;
      member.thing = { body: world.addBody({ ...USUAL, shapes, ...start, hidden: true, ...keys }) };
    } catch (cause) {
      this.#dropped.add(element);
      this.#dismiss(element);
      this.#stage.complain(new Error(`elementBody: ${(cause as Error).message}`, { cause }));
    }
  }

  /** Only a press that moves on is a drag, so that a click is still the element's own. */
  #letDrag(member: Member): void {
    const [element, { signal }] = [member.puppet.element as HTMLElement, member.listening];
    const { canvas, grab, mayCarry } = this.#stage;
    let press: PointerEvent | undefined;
    const begin = (event: PointerEvent) => {
      const isFree = event.button === 0 && !event.defaultPrevented && !(event.target as Element).closest(FIELDS);
      press = isFree && member.thing && mayCarry?.({ ...member.thing }) ? event : undefined;
    };
    const move = (event: PointerEvent) => {
      if (event.pointerId !== press?.pointerId) return;
      if (event.buttons !== 0 && !hasLeft(press, event)) return;
      const pressed = press;
      press = undefined;
      if (event.buttons === 0 || !member.thing || !this.#stage.world().has(member.thing)) return;
      grab(member.thing, pressed);
      canvas.dispatchEvent(new PointerEvent("pointermove", { ...pick(event), bubbles: false }));
    };
    element.addEventListener("pointerdown", begin, { signal });
    addEventListener("pointermove", move, { signal, capture: true });
    for (const type of ["pointerup", "pointercancel"]) {
      addEventListener(type, () => (press = undefined), { signal, capture: true });
    }
    // The browser would take a link or an image along itself.
    element.addEventListener("dragstart", (event) => event.preventDefault(), { signal });
  }
}

const pick = ({ pointerId, pointerType, clientX, clientY, buttons }: PointerEvent): PointerEventInit => ({
  pointerId,
  pointerType,
  clientX,
  clientY,
  buttons,
});

function isShown(element: Element): boolean {
  const { width, height } = element.getBoundingClientRect();
  return width * height > 0;
}
