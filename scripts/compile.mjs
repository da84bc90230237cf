// From sources to pkg/ and www/dist/.

import { appendFileSync } from "node:fs";
import { join } from "node:path";
import { Failure, root, run, say } from "./shell.mjs";
import { needPackages, needWasmOpt, needWasmTools } from "./tools.mjs";

export const WASM_FEATURES = ["--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
export const BROWSERS = ["chrome103", "firefox113", "safari16.4"];

/** A classic script with the engine's bytes inside it, because a page opened from disk can fetch nothing. */
export const PAGE = {
  absWorkingDir: root,
  entryPoints: { sandbox: "www/src/main.ts" },
  outdir: "www/dist",
  bundle: true,
  format: "iife",
  minify: true,
  target: BROWSERS,
  loader: { ".wasm": "binary", ".svg": "text" },
  // wasm-bindgen's glue reads import.meta only when it is given no bytes.
  logOverride: { "empty-import-meta": "silent" },
};

/** wasm-bindgen's declarations name the scene's types, which the schema defines. */
export async function sceneTypes() {
  needPackages();
  const { compileFromFile } = await import("json-schema-to-typescript");
  const options = { unreachableDefinitions: true, bannerComment: "" };
  return compileFromFile(join(root, "www/scene.schema.json"), options);
}

/** Builds the engine into pkg/. `quick` leaves out wasm-opt. */
export async function buildEngine({ quick = false } = {}) {
  needWasmTools();
  say("building the engine");
  run(["wasm-pack", "--log-level", "warn", "build", "--target", "web", "--mode", "no-install", "--no-opt"]);
  appendFileSync(join(root, "pkg/carom.d.ts"), await sceneTypes());
  if (quick) return;
  // Run from here, since wasm-pack says nothing when it lacks wasm-opt.
  needWasmOpt();
  say("optimising it");
  const wasm = "pkg/carom_bg.wasm";
  run(["wasm-opt", "-O3", ...WASM_FEATURES, wasm, "-o", wasm]);
}

export function bundler() {
  needPackages();
  return import("esbuild");
}

export async function buildPage() {
  const esbuild = await bundler();
  say("bundling the page");
  await esbuild.build(PAGE).catch((cause) => {
    throw new Failure("the page could not be bundled", { cause });
  });
}
