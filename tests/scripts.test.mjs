// The scripts that build and test, with stand-ins for whatever would install something.

import assert from "node:assert/strict";
import { spawnSync } from "node:child_process";
import { cpSync, existsSync, mkdirSync, mkdtempSync, readFileSync, rmSync, symlinkSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { delimiter, join, sep } from "node:path";
import { test } from "node:test";
import { isBuildDue } from "../scripts/lifecycle.mjs";
import { output, root } from "../scripts/shell.mjs";

const windows = process.platform === "win32";
const AWKWARD = ["C:\\a folder\\", 'say "so"', "a&b|c", "(x)", "{{path}}", ""];

function scratch(t) {
  const folder = mkdtempSync(join(tmpdir(), "carom scripts "));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

const stub = (folder, name, body) => writeFileSync(join(folder, name), `#!/bin/sh\n${body}\n`, { mode: 0o755 });
const runModule = (cwd, code, env) =>
  spawnSync(process.execPath, ["--input-type=module", "-e", code], { cwd, env, encoding: "utf8" });

test("a command gets its arguments as they were given, through a .cmd file too", (t) => {
  const folder = scratch(t);
  writeFileSync(join(folder, "echo.js"), "console.log(JSON.stringify(process.argv.slice(2)))");
  // Laid out as npm lays out a package's command.
  const bin = join(folder, "node_modules", ".bin");
  mkdirSync(bin, { recursive: true });
  writeFileSync(join(bin, "echo.cmd"), `@"${process.execPath}" "%~dp0..\\..\\echo.js" %*\r\n`);
  stub(bin, "echo", `exec "${process.execPath}" "${folder}/echo.js" "$@"`);
  assert.deepEqual(JSON.parse(output([join(bin, windows ? "echo.cmd" : "echo"), ...AWKWARD])), AWKWARD);
  assert.ok(!root.endsWith(sep));
});

test("in a fresh clone, the first command installs the packages that run it", { skip: windows }, (t) => {
  const clone = scratch(t);
  for (const part of ["scripts", "package-lock.json"]) cpSync(join(root, part), join(clone, part), { recursive: true });
  stub(clone, "npm", `echo "$@" >> log; mkdir node_modules; ln -s "${root}/node_modules/cross-spawn" node_modules/`);
  const code =
    'import { output } from "./scripts/shell.mjs"; console.log(output(["echo", "a"]), output(["echo", "b"]))';
  assert.equal(runModule(clone, code, { PATH: clone + delimiter + process.env.PATH }).stdout, "a b\n");
  assert.match(readFileSync(join(clone, "log"), "utf8"), /^ci [^\n]*\n$/);
});

test("the package is built once when it is packed or installed from git, and never on setting up", () => {
  const setUp = ["prepare", "install", root];
  const builds = (...scripts) =>
    scripts.filter(([npm_lifecycle_event, npm_command, INIT_CWD]) =>
      isBuildDue({ npm_lifecycle_event, npm_command, INIT_CWD }),
    ).length;
  assert.equal(builds(setUp, ["prepare", "ci", root]), 0);
  assert.equal(builds(["prepack", "pack", root], ["prepare", "pack", root]), 1);
  assert.equal(builds(setUp, ["prepare", "install", tmpdir()]), 1, "npm, from git");
  assert.equal(builds(setUp, ["prepack", "run-script", root]), 1, "pnpm, from git");
  const { scripts } = JSON.parse(readFileSync(join(root, "package.json"), "utf8"));
  assert.equal(scripts.prepack, scripts.prepare);
});

test("git changes no line end in a fixture, and checks out sources with LF", () => {
  const attributes = (path) => output(["git", "check-attr", "text", "eol", "--", path]);
  assert.match(attributes("tests/fixtures/format-1.link"), /text: unset/);
  assert.match(attributes("scripts/shell.mjs"), /eol: lf/);
});

/** What root is told, and what is run, on a Debian with no browser. */
function getBrowser(t, { isOnline, downloadRuns }) {
  const bin = scratch(t);
  symlinkSync("/bin/cp", join(bin, "cp"));
  stub(bin, "browser", downloadRuns ? "echo Chrome 150.0" : "exit 127");
  stub(bin, "npx", `echo "download $4" >> "${bin}/log"; echo "${bin}/browser"`);
  const copies = ["chromium", "chromedriver"].map((name) => `cp "${bin}/browser" "${bin}/${name}"`);
  stub(bin, "apt-get", `echo "apt-get $1" >> "${bin}/log"; ${copies.join("; ")}`);
  const code = `
    process.getuid = () => 0;
    globalThis.fetch = async () => ({ ok: ${isOnline} });
    const { needChromium, warnOfSystemPackages } = await import("./scripts/chromium.mjs");
    warnOfSystemPackages();
    await needChromium();
    console.log(process.env.CHROMIUM);`;
  const { stdout, stderr } = runModule(root, code, { PATH: bin, XDG_CACHE_HOME: bin });
  assert.match(stderr.split("\n")[0], /will install system packages/);
  return [stdout.trim().replace(bin, ""), ...readFileSync(join(bin, "log"), "utf8").trim().split("\n")];
}

test("system packages are announced first, and are the last resort", {
  skip: !existsSync("/etc/debian_version"),
}, (t) => {
  const [browser, apt] = ["download chrome@stable", ["apt-get update", "apt-get install"]];
  assert.deepEqual(getBrowser(t, { isOnline: true, downloadRuns: true }), [
    "/browser",
    browser,
    "download chromedriver@150",
  ]);
  assert.deepEqual(getBrowser(t, { isOnline: true, downloadRuns: false }), ["/chromium", browser, ...apt]);
  assert.deepEqual(getBrowser(t, { isOnline: false }), ["/chromium", ...apt]);
});
