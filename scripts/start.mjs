// npm start: serves the page, on PORT if that is set. A reload picks up changes to the TypeScript and the styles.

import { once } from "node:events";
import { readFileSync } from "node:fs";
import { createServer } from "node:http";
import { join } from "node:path";
import { bundler, PAGE } from "./compile.mjs";
import { buildEverything } from "./everything.mjs";
import { Failure, main, root, say } from "./shell.mjs";
import { buildSite } from "./site.mjs";

const [HOST, USUAL_PORT] = ["127.0.0.1", 8000];
/** Threads need the first two. The last has the service worker ask for each file afresh. */
const HEADERS = { ...JSON.parse(readFileSync(join(root, "www/service/isolation.json"))), "carom-draft": "1" };

async function watch() {
  let isFirst = true;
  const rebuildSite = async ({ errors }) => {
    if (!isFirst && errors.length === 0) await buildSite();
    isFirst = false;
  };
  const site = { name: "site", setup: (build) => build.onEnd(rebuildSite) };
  const context = await (await bundler()).context({ ...PAGE, plugins: [...PAGE.plugins, site] });
  await context.rebuild();
  await context.watch();
}

/** Returns the port. */
async function serve() {
  const { default: sirv } = await import("sirv");
  const setHeaders = (response) => response.setHeaders(new Headers(HEADERS));
  const server = createServer(sirv(join(root, "www"), { dev: true, setHeaders }));
  const listen = (port) => once(server.listen(port, HOST), "listening");
  const asked = Number(process.env.PORT);
  await (asked ? listen(asked) : listen(USUAL_PORT).catch(() => listen(0))).catch((error) => {
    throw new Failure(`could not serve the page: ${error.message}`);
  });
  return server.address().port;
}

await main(async () => {
  await buildEverything({ quick: true });
  await watch();
  say(`playing at http://${HOST}:${await serve()}/ (Ctrl+C stops)`);
});
