// The script of each worker. Its first message brings the engine, and its second sets it to work.

import { initSync, serve } from "bundle:pool";
import { nodeModule } from "./workers.js";

const port = nodeModule("worker_threads")?.parentPort ?? (self as unknown as MessagePort);

port.onmessage = ({ data: engine }) => {
  if (!engine) return serve();
  initSync(engine);
  port.postMessage(null);
};
