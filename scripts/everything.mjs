// The whole build, in its order.

import { join } from "node:path";
import { buildEngine, buildPage } from "./compile.mjs";
import { buildSmallEngine, bundlePackage } from "./package.mjs";
import { root } from "./shell.mjs";
import { buildSite } from "./site.mjs";
import { buildThreadedEngine } from "./threads.mjs";

/** `quick` leaves out wasm-opt and the package. */
export async function buildEverything({ quick = false } = {}) {
  // The last stage of each uses one core. The threaded one is first, as it may install the compiler that all use.
  await Promise.all([buildThreadedEngine({ quick }), buildEngine({ quick }), quick || buildSmallEngine()]);
  await buildPage();
  if (!quick) await bundlePackage();
  await buildSite({ script: !quick && join(root, "dist/carom.global.js") });
}
