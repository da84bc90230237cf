// npm start: serves the page, on PORT if that is set. A reload picks up changes to the TypeScript and the styles.

import { join } from "node:path";
import { bundler, PAGE } from "./compile.mjs";
import { buildEverything } from "./everything.mjs";
import { ISOLATION, serve } from "./serve.mjs";
import { Failure, main, root, say } from "./shell.mjs";
import { buildSite } from "./site.mjs";

const USUAL_PORT = 8000;
/** Threads need the first two. The last has the service worker ask for each file afresh. */
const HEADERS = { ...ISOLATION, "carom-draft": "1" };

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

function serveSite() {
  const listen = (port) => serve(join(root, "www"), HEADERS, port);
  const asked = Number(process.env.PORT);
  return (asked ? listen(asked) : listen(USUAL_PORT).catch(() => listen(0))).catch((error) => {
    throw new Failure(`could not serve the page: ${error.message}`);
  });
}

await main(async () => {
  await buildEverything({ quick: true });
  await watch();
  say(`playing at ${(await serveSite()).url} (Ctrl+C stops)`);
});
