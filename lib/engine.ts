import bytes from "../pkg/carom_bg.wasm?bytes";

/** The WebAssembly module. The npm package has scripts/unpack.mjs in place of this file, to unpack a smaller build. */
export const engineBytes = async (): Promise<Uint8Array<ArrayBuffer>> => bytes;
