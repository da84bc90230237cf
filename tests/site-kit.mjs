// Serves the built site as a static host would.

import { cpSync, mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { serve } from "../scripts/serve.mjs";
import { root } from "../scripts/shell.mjs";

/** A copy of the site in `folder`, at `url`, which is a path of its host's. `cut` ends the network. */
export async function host(t, headers = {}) {
  const top = mkdtempSync(join(tmpdir(), "carom-site-"));
  const folder = join(top, "carom");
  cpSync(join(root, "www"), folder, { recursive: true });
  const { server, url } = await serve(top, headers);
  const cut = () => server.close().closeAllConnections();
  t.after(() => {
    cut();
    rmSync(top, { recursive: true });
  });
  return { folder, url: `${url}carom/`, cut };
}

/** Waits until the service worker has the whole site. */
export const kept = (page) => page.waitForFunction(() => navigator.serviceWorker.controller, null, { polling: 20 });
