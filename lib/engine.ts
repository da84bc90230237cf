import bytes from "../pkg/carom_bg.wasm?bytes";

/** The WebAssembly module. In place of this file, the npm package and each bundle of the page have their own. */
export const engineBytes = async (): Promise<Uint8Array<ArrayBuffer>> => bytes;
