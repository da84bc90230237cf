// Which of a package manager's scripts is the one to build in.

import { relative } from "node:path";
import { root } from "./shell.mjs";

/**
 * Packing runs `prepack` and then `prepare`. From git, each manager first installs the clone's own packages, which runs
 * `prepare` with no call for a build. Then npm runs `prepare` again, and pnpm runs `prepack`.
 */
export function isBuildDue({ npm_lifecycle_event: script, npm_command: command, INIT_CWD: caller = root }) {
  if (script === "prepack") return !["pack", "publish"].includes(command);
  const isSettingUp = ["install", "ci"].includes(command) && relative(root, caller) === "";
  return !isSettingUp;
}
