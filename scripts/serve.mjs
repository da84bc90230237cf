// A static server, for `npm start`, the tests and the benchmark.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { root } from "./shell.mjs";

/** The headers that threads need. */
export const ISOLATION = JSON.parse(readFileSync(join(root, "www/service/isolation.json")));

/** Serves `folder` to this machine alone, with `headers` on every file. Port 0 is any that is free. */
export async function serve(folder, headers, port = 0) {
  // A fresh clone has no packages yet when this module loads.
  const { default: sirv } = await import("sirv");
  const setHeaders = (response) => response.setHeaders(new Headers(headers));
  const server = createServer(sirv(folder, { dev: true, setHeaders }));
  await once(server.listen(port, "127.0.0.1"), "listening");
  return { server, url: `http://127.0.0.1:${server.address().port}/` };
}
