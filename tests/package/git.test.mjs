// The last commit, installed from a git URL. `npm test -- git` has its engines compiled too, which takes minutes.

import assert from "node:assert/strict";
import { cpSync, writeFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { TARGET } from "../../scripts/compile.mjs";
import { root, which } from "../../scripts/shell.mjs";
import { WASM_TARGET } from "../../scripts/tools.mjs";
import { newProject, output, runInNode, snippets } from "./kit.mjs";

/** An environment in which Cargo and wasm-opt do nothing, and the checkout's engines stand for what they would make. */
function precompiled() {
  const folder = newProject();
  for (const built of ["small", "threads"].map((profile) => join(WASM_TARGET, profile, "carom.wasm"))) {
    cpSync(join(TARGET, built), join(folder, built));
  }
  for (const tool of ["cargo", "wasm-opt"]) {
    writeFileSync(join(folder, tool), `#!/bin/sh\n[ "$1" != --version ] || exec "${which(tool)}" "$@"\n`, {
      mode: 0o755,
    });
  }
  return { CARGO_TARGET_DIR: folder, PATH: folder + delimiter + process.env.PATH };
}

test("the last commit installs from a git URL", () => {
  const project = newProject();
  const compiles = process.env.COMPILE || process.platform === "win32";
  // Dependencies stay compiled between runs. In the checkout's own folder, Cargo would take this build for its own.
  const env = compiles ? { CARGO_TARGET_DIR: join(TARGET, "git-install") } : precompiled();
  const install = ["npm", "install", "--no-audit", "--prefer-offline", `git+${pathToFileURL(join(root, "."))}`];
  output(project, install, { ...env, npm_config_allow_git: "all" });
  const { code, logs } = snippets("js").find(({ code }) => !code.includes("document"));
  assert.equal(runInNode(project, code), logs.join("\n"));
});
