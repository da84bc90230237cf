// What www/ has beside the page when it is served: the threaded page, the examples and the service worker.

import { createHash } from "node:crypto";
import { cpSync, readdirSync, readFileSync, statSync } from "node:fs";
import { join, sep } from "node:path";
import { bundler, engineFrom, ownStyles, SOURCES } from "./compile.mjs";
import { root } from "./shell.mjs";
import { THREADED_WASM, threadedEngine } from "./threads.mjs";

const SERVED = ["app", "dist", "examples"];

async function bundleThreadedPage() {
  cpSync(THREADED_WASM, join(root, "www/dist/threaded.wasm"));
  await (await bundler()).build({
    ...SOURCES,
    entryPoints: ["www/src/threaded.ts"],
    format: "esm",
    loader: { ...SOURCES.loader, ".css": "empty" },
    plugins: [engineFrom("www/src/engine/from-server.ts"), threadedEngine, ownStyles],
  });
}

/** They get the `script` of the package, or else one made of the page's engine. */
async function addExamples(script) {
  cpSync(join(root, "examples"), join(root, "www/examples"), {
    recursive: true,
    filter: (path) => !/\.(rs|json)$/.test(path),
  });
  if (script) return cpSync(script, join(root, "www/dist/carom.global.js"));
  await (await bundler()).build({ ...SOURCES, entryPoints: { "carom.global": "lib/index.ts" }, globalName: "Carom" });
}

/** It lists every file of the site in `folder` with its hash, so that a change to any makes a new version. */
export async function buildServiceWorker(folder) {
  const within = (part) => readdirSync(join(folder, part), { recursive: true }).map((path) => join(part, path));
  const paths = ["index.html", ...SERVED.flatMap(within)].filter((path) => statSync(join(folder, path)).isFile());
  const files = paths.sort().map((path) => {
    const hash = createHash("sha256")
      .update(readFileSync(join(folder, path)))
      .digest("base64");
    return { url: path.replaceAll(sep, "/"), revision: hash, integrity: `sha256-${hash}` };
  });
  await (await bundler()).build({
    ...SOURCES,
    entryPoints: { "service-worker": "www/service/worker.ts" },
    outdir: folder,
    define: { FILES: JSON.stringify(files) },
  });
}

/** To follow the page's own bundle. */
export async function buildSite({ script } = {}) {
  await Promise.all([bundleThreadedPage(), addExamples(script)]);
  await buildServiceWorker(join(root, "www"));
}
