// Serves the built site as a static host would.

import { once } from "node:events";
import { cpSync, mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { join } from "node:path";
import sirv from "sirv";
import { root } from "../scripts/shell.mjs";

export const ISOLATION = JSON.parse(readFileSync(join(root, "www/service/isolation.json")));

/** A copy of the site in `folder`, at `url`, which is a path of its host's. `cut` ends the network. */
export async function host(t, headers = {}) {
  const top = mkdtempSync(join(tmpdir(), "carom-site-"));
  const folder = join(top, "carom");
  cpSync(join(root, "www"), folder, { recursive: true });
  const setHeaders = (response) => response.setHeaders(new Headers(headers));
  const server = createServer(sirv(top, { dev: true, setHeaders }));
  await once(server.listen(0, "127.0.0.1"), "listening");
  const cut = () => server.close().closeAllConnections();
  t.after(() => {
    cut();
    rmSync(top, { recursive: true });
  });
  return { folder, url: `http://127.0.0.1:${server.address().port}/carom/`, cut };
}

/** Waits until the service worker has the whole site. */
export const kept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller, null, { polling: 20 });
