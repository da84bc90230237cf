// Tells the page which thing a pointer is on, and gives it a say in what the pointer does.

import type { Thing, Vector, World } from "../pkg/carom.js";
import type { PointerActions } from "./options.js";

/** A view's `pointerdown`, `pointermove`, `pointerup`, `pointercancel` or `click`. */
export interface PointingEvent extends Event {
  /** The topmost ball or body under the pointer. */
  readonly thing: Thing | null;
  /** Where the pointer is in the world. */
  readonly point: Vector;
  /** The browser's own event. */
  readonly source: PointerEvent;
}

export const POINTING = ["pointerdown", "pointermove", "pointerup", "pointercancel", "click"] as const;

interface Pointed {
  canvas: HTMLCanvasElement;
  isHeard(type: string): boolean;
  dispatchEvent(event: Event): boolean;
  thingUnder(event: PointerEvent): Thing | null;
  toWorld(pixel: Vector): Vector;
  /** Whether the pointer must leave this thing alone, though it may carry others. */
  guards?: (thing: Thing) => boolean;
}

/** Whether a pointer has gone further since `press` than a hand slips during a click. */
export function hasLeft(press: PointerEvent, { clientX, clientY }: PointerEvent): boolean {
  return Math.hypot(clientX - press.clientX, clientY - press.clientY) > (press.pointerType === "touch" ? 12 : 6);
}

export function mayCarry({ carry }: PointerActions, world: World, thing: Thing): boolean {
  if (carry !== "loose") return Boolean(typeof carry === "function" ? carry(thing) : carry);
  if ("ball" in thing) return !world.ball(thing.ball)?.pinned;
  const body = world.body(thing.body);
  return !(body?.pinned || body?.driven || body?.shake);
}

/** To be called before the engine listens, so that this comes first. Returns a function that stops it. */
export function relayPointers(view: Pointed): () => void {
  let press: PointerEvent | undefined;
  let isStopped = false;

  /** Returns whether a listener has taken the event for itself. */
  function relay(source: PointerEvent): boolean {
    if (!view.isHeard(source.type)) return false;
    const details = { thing: view.thingUnder(source), point: view.toWorld([source.clientX, source.clientY]), source };
    return !view.dispatchEvent(Object.assign(new Event(source.type, { cancelable: source === press }), details));
  }

  function begin(source: PointerEvent): void {
    press = source;
    const isTaken = relay(source);
    if (isStopped) return;
    // Whoever has heard of a press must hear of its end, wherever that is.
    if (source.isTrusted && view.isHeard("pointerup")) view.canvas.setPointerCapture(source.pointerId);
    const thing = view.guards && source.isPrimary && source.button === 0 ? view.thingUnder(source) : null;
    if (isTaken || (thing && view.guards?.(thing))) source.stopImmediatePropagation();
  }

  function click(source: PointerEvent): void {
    if (press && !hasLeft(press, source)) relay(source);
    press = undefined;
  }

  const listenerOf = (type: string) => (type === "pointerdown" ? begin : type === "click" ? click : relay);
  for (const type of POINTING) view.canvas.addEventListener(type, listenerOf(type));
  return () => {
    isStopped = true;
    for (const type of POINTING) view.canvas.removeEventListener(type, listenerOf(type));
  };
}
