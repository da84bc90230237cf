// wasm-bindgen's `World`, with plain words for the two ways to misuse it: too early, and too late.

import { World as Bound } from "../pkg/carom.js";
import { isReady } from "./ready.js";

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
