// The bundler inlines the file. Without the suffix, TypeScript would read wasm-bindgen's types for the module's exports.
declare module "*.wasm?bytes" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

/** What only the threaded engine has. See src/web/threads.rs. */
declare module "bundle:pool" {
  export function initSync(engine: { module: WebAssembly.Module; memory: WebAssembly.Memory }): void;
  export function sharedEngine(): [WebAssembly.Module, WebAssembly.Memory];
  export function startPool(workers: number): void;
  export function serve(): void;
  export function resign(): void;
}

/** The text of lib/worker.ts, bundled. */
declare module "bundle:worker" {
  const source: string;
  export default source;
}
