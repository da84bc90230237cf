// Compares the crate's public API with that of the last release.

import { existsSync, mkdirSync, renameSync, rmSync } from "node:fs";
import { join } from "node:path";
import { attempt, cache, Failure, output, root, run, say } from "./shell.mjs";
import { needSemverChecks } from "./tools.mjs";

const RELEASE = "3618fc31d41a1c6a98c3e42caa226c469dfdd9bf";

/** The folder of the release's sources. A shallow clone lacks them, so its origin is asked too. */
function releasedSources() {
  const folder = join(cache, `release-${RELEASE.slice(0, 7)}`);
  if (existsSync(folder)) return folder;
  const draft = `${folder}.${process.pid}`;
  mkdirSync(draft, { recursive: true });
  const git = ["git", "--git-dir", join(draft, ".git"), "--work-tree", draft];
  const quietly = { stdio: "ignore", env: { ...process.env, GIT_TERMINAL_PROMPT: "0" } };
  const fetchFrom = (source) => source && attempt([...git, "fetch", "--depth=1", source, RELEASE], quietly);
  const isFetched =
    attempt(["git", "init", draft], quietly) &&
    [root, output(["git", "remote", "get-url", "origin"])].some(fetchFrom) &&
    attempt([...git, "checkout", RELEASE], quietly);
  if (!isFetched) return rmSync(draft, { recursive: true });
  renameSync(draft, folder);
  return folder;
}

export function checkSemver() {
  const released = releasedSources();
  if (!released) {
    const problem = `neither this copy nor its origin has the released commit ${RELEASE.slice(0, 7)}`;
    if (process.env.GITHUB_ACTIONS) throw new Failure(problem);
    return say(`SKIPPED the semver check: ${problem}. \`git fetch --unshallow\` may bring it.`);
  }
  needSemverChecks();
  const against = ["--baseline-root", released, "--release-type", "minor", "--default-features"];
  run(["cargo-semver-checks", "semver-checks", ...against]);
}
