// Each `need…` puts a tool on PATH, and installs it first if this machine lacks it.

import { existsSync, readFileSync } from "node:fs";
import { delimiter, join } from "node:path";
import { attempt, cache, Failure, output, putOnPath, root, say, which } from "./shell.mjs";

export const WASM_TARGET = "wasm32-unknown-unknown";
/** The threaded build takes unstable flags, and so this very compiler. It is also the one that conda-forge provides. */
const PINNED_RUST = "1.96.0";
const WASM_PACK = "0.14.0";
const SEMVER_CHECKS = "0.51.0";
const BINARYEN = "123";

export function install(what, command, options) {
  say(`installing ${what}`);
  if (!attempt(command, options)) throw new Failure(`could not install ${what}. This would:\n\n  ${command.join(" ")}`);
}

export function installFromConda(what, folder, packages) {
  install(what, ["micromamba", "create", "-y", "-p", folder, "-c", "conda-forge", ...packages]);
}

const hasWasmTarget = () => existsSync(output(["rustc", "--print", "target-libdir", "--target", WASM_TARGET]));

const CONDA = join(cache, "conda");

function installCondaRust() {
  const rust = ["rust", `rust-std-${WASM_TARGET}`, "rust-src"].map((name) => `${name}=${PINNED_RUST}`);
  installFromConda("Rust for WebAssembly", CONDA, [...rust, "wasm-pack", "binaryen"]);
}

function needWasmTarget() {
  if (hasWasmTarget()) return;
  putOnPath(join(CONDA, "bin"));
  if (hasWasmTarget()) return;
  if (which("micromamba")) {
    installCondaRust();
  } else if (which("rustc")) {
    install("Rust's WebAssembly target", ["rustup", "target", "add", WASM_TARGET]);
  } else {
    throw new Failure("Rust is not installed. Get it from https://rustup.rs");
  }
}

/** The environment in which `cargo` is the pinned one, with the sources of the standard library. */
export function needPinnedRust() {
  const ways = [
    { ...process.env },
    { ...process.env, PATH: join(CONDA, "bin") + delimiter + process.env.PATH },
    { ...process.env, RUSTUP_TOOLCHAIN: PINNED_RUST, RUSTUP_AUTO_INSTALL: "0" },
  ];
  const suits = (env) =>
    output(["rustc", "--version"], { env }).split(" ")[1] === PINNED_RUST &&
    existsSync(join(output(["rustc", "--print", "sysroot"], { env }), "lib/rustlib/src/rust/library"));
  if (!ways.some(suits)) {
    const parts = ["--profile", "minimal", "--component", "rust-src", "--target", WASM_TARGET];
    if (which("micromamba")) installCondaRust();
    else install(`Rust ${PINNED_RUST}, for threads`, ["rustup", "toolchain", "install", PINNED_RUST, ...parts]);
  }
  return ways.find(suits);
}

function needCrate(crate, version, program, flags = []) {
  const folder = join(cache, `${program}-${version}`);
  putOnPath(join(folder, "bin"));
  if (output([program, "--version"]).split(" ")[1] === version) return;
  // These tools run for a moment, so optimising them would cost more time than it saves.
  const command = ["cargo", "install", crate, "--version", version, "--root", folder, "--debug", ...flags];
  // Even if the crate's own profile asks for it.
  const plain = ["profile.dev.debug=false", "profile.dev.incremental=false", "profile.dev.package.'*'.opt-level=0"];
  install(`${program} ${version} (a few minutes, once)`, [...command, ...plain.flatMap((key) => ["--config", key])]);
}

/** Rust with the wasm target, wasm-pack, and the very wasm-bindgen that the crate is locked to. */
export function needWasmTools() {
  needWasmTarget();
  if (!which("wasm-pack")) needCrate("wasm-pack", WASM_PACK, "wasm-pack");
  const [, locked] = readFileSync(join(root, "Cargo.lock"), "utf8").match(/name = "wasm-bindgen"\s+version = "(.+)"/);
  needCrate("wasm-bindgen-cli", locked, "wasm-bindgen");
}

export function needWasmOpt() {
  const folder = join(cache, `binaryen-${BINARYEN}`);
  putOnPath(join(folder, "node_modules", ".bin"));
  // Older versions break the table in which wasm-bindgen keeps JavaScript values.
  const oldest = 117;
  if (Number(output(["wasm-opt", "--version"]).match(/\d+/)) >= oldest) return;
  install("wasm-opt", ["npm", "install", "--prefix", folder, `binaryen@${BINARYEN}`]);
}

export function needSemverChecks() {
  needCrate("cargo-semver-checks", SEMVER_CHECKS, "cargo-semver-checks", ["--locked"]);
}

export function needRustLinters() {
  if (output(["cargo", "clippy", "--version"]) && output(["cargo", "fmt", "--version"])) return;
  install("clippy and rustfmt", ["rustup", "component", "add", "clippy", "rustfmt"]);
}
