// The entry `carom/threads`: all that `carom` has, on an engine that shares a large step between threads.

import { sharedEngine, startPool } from "bundle:pool";
import source from "bundle:worker";
import { checkKeys } from "./arguments.js";
import { ready as load, whenLoaded } from "./ready.js";
import { cores, type Port, startWorker } from "./workers.js";

export * from "./index.js";

/** By default. Beyond this, the parts of a step that stay serial leave little to gain. */
const USUAL_MOST = 16;
const MOST = 64;

let wanted: number | undefined;
/** A browser may collect a worker that nothing refers to. */
let workers: Port[] = [];
const pool = whenLoaded.then(startThreads);

/**
 * Loads the engine and starts its workers. Gives the number of threads that step a world, the caller's included: 1 on a
 * page that is not cross-origin isolated. `threads` counts only before the engine has loaded, and is one for each core
 * by default.
 */
export async function ready(options: { threads?: number } = {}): Promise<number> {
  checkKeys("option", options, ["threads"]);
  const { threads = wanted } = options;
  if (threads !== undefined && !(Number.isInteger(threads) && threads >= 1 && threads <= MOST)) {
    throw new Error(`threads: must be a whole number from 1 to ${MOST}, not ${threads}`);
  }
  wanted = threads;
  await load();
  return pool;
}

async function startThreads(): Promise<number> {
  const count = (wanted ?? Math.min(cores(), USUAL_MOST)) - 1;
  const [module, memory] = sharedEngine();
  const starting = Array.from({ length: count }, () => startWorker(source, { module, memory }));
  workers = (await Promise.allSettled(starting)).flatMap((start) =>
    start.status === "fulfilled" ? [start.value] : [],
  );
  if (workers.length > 0) startPool(workers.length);
  for (const worker of workers) worker.postMessage(null);
  return workers.length + 1;
}
