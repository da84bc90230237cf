// The `prepare` and `prepack` scripts: builds the package when it is packed, or installed from git.

import { isBuildDue } from "./lifecycle.mjs";
import { buildPackage } from "./package.mjs";
import { main } from "./shell.mjs";

if (isBuildDue(process.env)) await main(buildPackage);
