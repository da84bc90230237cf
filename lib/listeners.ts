// The listeners of a world. They run between its steps, when the engine is at ease, so they may do anything to it.

import type { Party, World, WorldEvent } from "../pkg/carom.js";
import { checkChoice, checkFunction } from "./arguments.js";

/** A step is about to be taken, from this `time`. */
export interface StepEvent {
  type: "step";
  time: number;
}

/** What each type of listener is handed. */
export type WorldEventMap = { [Event in StepEvent | WorldEvent as Event["type"]]: Event };

/** What the engine's `World` has for this file alone. */
export interface Listenable extends World {
  __wbg_ptr: number;
  _holds(isBody: boolean, id: number): boolean;
  _listen(isOn: boolean): void;
  _takeUnheard(): WorldEvent[];
  _wake(): void;
}

type Heard = WorldEventMap[keyof WorldEventMap];
type Listener = (event: never) => void;

const TYPES: (keyof WorldEventMap)[] = ["step", "touch", "part", "enter", "leave", "gone", "break"];

const all = new WeakMap<World, Listeners>();

export class Listeners {
  readonly #world: Listenable;
  readonly #entries = new Set<{ type: string; listener: Listener }>();
  #isTelling = false;

  static of(world: World): Listeners {
    return all.get(world) ?? new Listeners(world as Listenable);
  }

  private constructor(world: Listenable) {
    this.#world = world;
    all.set(world, this);
  }

  get areAny(): boolean {
    return this.#entries.size > 0;
  }

  get hearSteps(): boolean {
    return [...this.#entries].some(({ type }) => type === "step");
  }

  get isWorldAlive(): boolean {
    return this.#world.__wbg_ptr !== 0;
  }

  add(type: string, listener: Listener): () => void {
    checkChoice("type", type, TYPES);
    checkFunction("listener", listener);
    const entry = { type, listener };
    this.#entries.add(entry);
    this.#attune();
    this.#world._wake();
    return () => void (this.#entries.delete(entry) && this.#attune());
  }

  refuseNestedStep(): void {
    if (this.#isTelling) throw new Error("step: cannot be called by a listener of the same world");
  }

  beforeStep(): void {
    if (!this.areAny || !this.isWorldAlive) return;
    // A view may have loaded another scene.
    this.#attune();
    this.#tell({ type: "step", time: this.#world.time });
  }

  /** Tells what has happened, and then whatever the listeners have brought about by that. */
  afterStep(): void {
    const unmet = new Set<string>();
    while (this.areAny && this.isWorldAlive) {
      const events = this.#world._takeUnheard();
      if (events.length === 0) return;
      const gone = new Set(events.flatMap((event) => (event.type === "gone" ? [JSON.stringify(event.thing)] : [])));
      const isRemoved = (party: Party) => this.#lacks(party) && !gone.has(JSON.stringify(party));
      for (const event of events) {
        if (!this.isWorldAlive) return;
        // What a listener has just removed meets nothing more, and so parts from nothing either.
        const pair = pairOf(event);
        const meets = event.type === "touch" || event.type === "enter";
        if (meets && pair.some(isRemoved)) unmet.add(JSON.stringify(pair));
        else if (meets || unmet.size === 0 || !unmet.delete(JSON.stringify(pair))) this.#tell(event);
      }
    }
  }

  #lacks(party: Party): boolean {
    if ("ball" in party) return !this.#world._holds(false, party.ball);
    return "body" in party && !this.#world._holds(true, party.body);
  }

  #attune(): void {
    if (this.isWorldAlive) this.#world._listen([...this.#entries].some(({ type }) => type !== "step"));
  }

  #tell(event: Heard): void {
    this.#isTelling = true;
    for (const entry of [...this.#entries]) {
      if (entry.type !== event.type || !this.#entries.has(entry) || !this.isWorldAlive) continue;
      try {
        entry.listener(event as never);
      } catch (error) {
        console.error(error);
      }
    }
    this.#isTelling = false;
  }
}

function pairOf(event: WorldEvent): Party[] {
  if (event.type === "touch" || event.type === "part") return [event.thing, event.other];
  return event.type === "enter" || event.type === "leave" ? [event.thing, { body: event.sensor }] : [];
}
