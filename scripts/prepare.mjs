// The `prepare` and `prepack` scripts: builds the package when it is packed, or installed from git.

import { isBuildDue } from "./lifecycle.mjs";
import { buildSmallEngine, bundlePackage } from "./package.mjs";
import { main } from "./shell.mjs";
import { buildThreadedEngine } from "./threads.mjs";

if (isBuildDue(process.env)) {
  await main(() => Promise.all([buildThreadedEngine(), buildSmallEngine()]).then(bundlePackage));
}
