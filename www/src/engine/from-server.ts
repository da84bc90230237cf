// Stands in for lib/engine.ts in the threaded page. That always has a server, so its engine compiles as it arrives.

export const engineBytes = (): Promise<Response> => fetch(new URL("threaded.wasm", import.meta.url));
