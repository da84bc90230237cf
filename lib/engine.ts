import bytes from "../pkg/carom_bg.wasm?bytes";

/** The WebAssembly module. In place of this file, the npm package has scripts/unpack.mjs, and the threaded page fetch-engine.ts. */
export const engineBytes = async (): Promise<Uint8Array<ArrayBuffer>> => bytes;
