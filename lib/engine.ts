import bytes from "../pkg/carom_bg.wasm?bytes";

/** The WebAssembly module. scripts/package.mjs swaps this file for one that unpacks a smaller build. */
export const engineBytes = (): Uint8Array<ArrayBuffer> => bytes;
