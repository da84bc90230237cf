// wasm-bindgen's `World`, with listeners, and with plain words for the two ways to misuse it: too early, and too late.

import { World as Bound, type Thing } from "../pkg/carom.js";
import { checkThing } from "./arguments.js";
import { type Listenable, Listeners, type WorldEventMap } from "./listeners.js";
import { isReady } from "./ready.js";

declare module "../pkg/carom.js" {
  interface World {
    /**
     * Calls `listener` before each step, or after a step for each such event in it. Returns a function that stops this.
     * A listener may change the world. What it throws goes to the console, and stops nothing.
     */
    on<Type extends keyof WorldEventMap>(type: Type, listener: (event: WorldEventMap[Type]) => void): () => void;
    /** Whether this ball or body is in the world. */
    has(thing: Thing): boolean;
  }
}

const { step } = Bound.prototype;

Object.assign(Bound.prototype, {
  on(this: Bound, type: string, listener: () => void): () => void {
    return Listeners.of(this).add(type, listener);
  },

  has(this: Listenable, thing: Thing): boolean {
    return this._holds(...checkThing("thing", thing));
  },

  step(this: Bound, steps?: number | null): void {
    const [listeners, count] = [Listeners.of(this), steps ?? 1];
    listeners.refuseNestedStep();
    // The engine refuses a wrong count.
    if (!listeners.areAny || count !== count >>> 0) {
      step.call(this, count);
      return;
    }
    for (let taken = 0; taken < count; taken++) {
      listeners.beforeStep();
      if (!listeners.isWorldAlive) return;
      step.call(this, 1);
      listeners.afterStep();
    }
  },
});

type Member = (this: { __wbg_ptr: number }, ...args: unknown[]) => unknown;

/** Left to itself, a freed world would throw from inside WebAssembly, which leaks a little of its stack each time. */
function whileAlive(member: Member, name: string | symbol): Member {
  return function (...args) {
    if (this.__wbg_ptr !== 0) return member.apply(this, args);
    if (name !== "free" && name !== Symbol.dispose) throw new Error("This world has been freed.");
  };
}

for (const name of Reflect.ownKeys(Bound.prototype)) {
  if (name === "constructor") continue;
  const { get, value } = Object.getOwnPropertyDescriptor(Bound.prototype, name) ?? {};
  const guarded = get ? { get: whileAlive(get, name) } : { value: whileAlive(value, name) };
  Object.defineProperty(Bound.prototype, name, guarded);
}

/** A running scene. It needs no DOM, so it also works in Node and in a worker. */
export type World = Bound;
export const World: typeof Bound = new Proxy(Bound, {
  construct(target, args, newTarget) {
    if (!isReady()) throw new Error("Carom has not loaded yet: `await ready()` first.");
    return Reflect.construct(target, args, newTarget);
  },
});
