// The script of each worker. Its first message brings the engine, and its second sets it to work.

import { initSync, resign, serve } from "bundle:pool";
import { nodeModule } from "./workers.js";

const port = nodeModule("worker_threads")?.parentPort ?? (self as unknown as MessagePort);

function work(): void {
  try {
    serve();
  } catch (error) {
    resign();
    console.error(error);
  }
}

port.onmessage = ({ data: engine }) => {
  if (!engine) return work();
  initSync(engine);
  port.postMessage(null);
};
