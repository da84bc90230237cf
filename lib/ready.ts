import init from "../pkg/carom.js";
import { engineBytes } from "./engine.js";

/** `(module (func (result v128) (i8x16.splat (i32.const 0))))` */
const SIMD_PROBE = [
  0, 97, 115, 109, 1, 0, 0, 0, 1, 5, 1, 96, 0, 1, 123, 3, 2, 1, 0, 10, 8, 1, 6, 0, 65, 0, 253, 15, 11,
];

let loading: Promise<void> | undefined;
let loaded = false;
let announce: () => void;

/** Settles once the engine has loaded, whoever asked for that. */
export const whenLoaded = new Promise<void>((resolve) => {
  announce = resolve;
});

export const isReady = (): boolean => loaded;

/** Loads the engine. Safe to call many times, and at once. */
export function ready(): Promise<void> {
  loading ??= load();
  return loading;
}

async function load(): Promise<void> {
  if (!globalThis.WebAssembly?.validate(new Uint8Array(SIMD_PROBE))) {
    throw new Error("Carom needs a browser with WebAssembly SIMD: Chrome 103, Firefox 113, Safari 16.4 or newer.");
  }
  await init({ module_or_path: await engineBytes() });
  loaded = true;
  announce();
}
