// Stands in for lib/engine.ts in the page on one thread.

export const engineBytes = async (): Promise<Uint8Array<ArrayBuffer>> => caromEngine.bytes;
