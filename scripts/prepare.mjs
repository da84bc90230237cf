// npm runs this before it packs Carom or installs it from git. It also does after installing this checkout's own
// packages, when there is no call for a build.

import { relative } from "node:path";
import { buildPackage } from "./package.mjs";
import { main, root } from "./shell.mjs";

const { npm_command: command, INIT_CWD: caller = root } = process.env;
const settingUp = ["install", "ci"].includes(command) && relative(root, caller) === "";
if (!settingUp) await main(buildPackage);
