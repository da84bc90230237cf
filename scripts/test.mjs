// npm test [-- lint native semver wasm build types page browsers firefox git soak]: the usual checks, or the ones named.

import { mkdirSync, readdirSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { needFirefox, needWebKit, warnOfWebKit } from "./browsers.mjs";
import { FLAGS, needChromium, warnOfSystemPackages } from "./chromium.mjs";
import { TARGET } from "./compile.mjs";
import { buildEverything } from "./everything.mjs";
import { checkSemver } from "./semver.mjs";
import { Failure, main, needPackages, root, run, runAside, say } from "./shell.mjs";
import { needRustLinters, needWasmTools, WASM_TARGET } from "./tools.mjs";

const clippy = (options) => runAside(["cargo", "clippy", ...options, "--", "-D", "warnings"]);
const runTests = (...files) => run([process.execPath, "--test", "--test-concurrency=2", ...files]);

const USUAL = {
  async lint() {
    needRustLinters();
    run(["cargo", "fmt", "--check"]);
    const everything = ["--all-targets", "--all-features"];
    // Clippy takes one core, and locks its folder.
    const wasm = ["--target", WASM_TARGET, "--target-dir", join(TARGET, "clippy")];
    await Promise.all([clippy(["--all-targets"]), clippy([...everything, ...wasm])]);
    await Promise.all([clippy(everything), clippy(["--no-default-features", ...wasm])]);
    run(["cargo", "doc", "--no-deps", "--lib", "--quiet"], { env: { ...process.env, RUSTDOCFLAGS: "-D warnings" } });
    run(["biome", "check", "--error-on-warnings"]);
  },

  native() {
    run(["cargo", "test"]);
    const tests = ["--test", "golden", "--test", "threads", "--test", "allocation"];
    run(["cargo", "test", "--features", "threads", ...tests, "--", "threads", "same_bits"]);
  },

  semver: checkSemver,

  async wasm() {
    await needChromium();
    const capabilities = join(root, "target", "webdriver.json");
    mkdirSync(dirname(capabilities), { recursive: true });
    writeFileSync(
      capabilities,
      JSON.stringify({ "goog:chromeOptions": { binary: process.env.CHROMIUM, args: FLAGS } }),
    );
    const env = {
      ...process.env,
      WASM_BINDGEN_TEST_WEBDRIVER_JSON: capabilities,
    };
    const browser = ["--headless", "--chrome", "--chromedriver", process.env.CHROMEDRIVER];
    run(["wasm-pack", "test", ...browser, "--mode", "no-install"], { env });
  },

  build: buildEverything,

  // After the build, which declares the engine's types.
  types() {
    run(["tsc"]);
    run(["tsc", "--project", "www/service"]);
  },

  async page() {
    await needChromium();
    const files = readdirSync(join(root, "tests"), { recursive: true }).filter((file) => file.endsWith(".test.mjs"));
    runTests(...files.map((file) => join("tests", file)));
  },

  async browsers() {
    await needChromium();
    needFirefox();
    run([...needWebKit(), process.execPath, "--test", "tests/browsers.mjs"]);
  },
};

async function runOnFreshPage(...args) {
  await buildEverything({ quick: true });
  runTests(...args);
}

/** These run only when they are named. */
const EXTRA = {
  firefox() {
    needFirefox();
    return runOnFreshPage("--test-name-pattern=Firefox", "tests/browsers.mjs");
  },

  git() {
    process.env.COMPILE = "1";
    runTests("tests/package/git.test.mjs");
  },

  async soak() {
    await needChromium();
    return runOnFreshPage("tests/soak.mjs");
  },
};

const CHECKS = { ...USUAL, ...EXTRA };
const IN_CHROMIUM = ["wasm", "page", "browsers", "soak"];

await main(async () => {
  const named = process.argv.slice(2);
  const unknown = named.find((name) => !Object.hasOwn(CHECKS, name));
  if (unknown) throw new Failure(`there is no check "${unknown}"; there are ${Object.keys(CHECKS).join(", ")}`);
  const names = named.length > 0 ? named : Object.keys(USUAL);
  if (names.some((name) => IN_CHROMIUM.includes(name))) warnOfSystemPackages();
  if (names.includes("browsers")) warnOfWebKit();
  needPackages();
  needWasmTools();
  for (const name of names) {
    say(`check: ${name}`);
    await CHECKS[name]();
  }
  say("every check passed");
});
