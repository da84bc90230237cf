// From sources to pkg/ and www/dist/.

import { appendFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { catalogueFiles, catalogueScripts, codeOf } from "./catalogues.mjs";
import { Failure, needPackages, root, run, runAside, say } from "./shell.mjs";
import { needWasmOpt, needWasmTools, WASM_TARGET } from "./tools.mjs";

export const TARGET = resolve(root, process.env.CARGO_TARGET_DIR ?? "target");
export const WASM_FEATURES = ["--enable-simd", "--enable-bulk-memory", "--enable-nontrapping-float-to-int"];
export const BROWSERS = ["chrome103", "firefox113", "safari16.4"];

export const SOURCES = {
  absWorkingDir: root,
  entryPoints: { sandbox: "www/src/one-thread.ts" },
  outdir: "www/dist",
  bundle: true,
  format: "iife",
  minify: true,
  target: BROWSERS,
  loader: { ".wasm": "binary", ".svg": "text", ".html": "text" },
  // wasm-bindgen's glue reads import.meta only when it is given no bytes.
  logOverride: { "empty-import-meta": "silent" },
};

/** `bundle:styles` is the text of the page's style sheet, which a page on disk may use but not read. */
export const ownStyles = {
  name: "own-styles",
  setup(build) {
    build.onResolve({ filter: /^bundle:styles$/ }, ({ path }) => ({ path, namespace: "bundle" }));
    build.onLoad({ filter: /./, namespace: "bundle" }, async () => {
      const loader = { ...SOURCES.loader, ".wasm": "empty" };
      const { outputFiles } = await build.esbuild.build({ ...SOURCES, loader, external: ["bundle:*"], write: false });
      return { contents: outputFiles.find(({ path }) => path.endsWith(".css")).text, loader: "text" };
    });
  },
};

/** Has a bundle come by its engine through the module at `path`. */
export const engineFrom = (path) => ({
  name: "engine-from",
  setup: (build) => build.onResolve({ filter: /^\.\/engine\.js$/ }, () => ({ path: join(root, path) })),
});

/**
 * Classic scripts, the engine's too, because a page opened from disk can fetch nothing. Each stands in a named function
 * so that it can write out its own source. The brackets have that compiled at once, and not parsed twice.
 */
export const PAGE = {
  ...SOURCES,
  entryPoints: {
    ...SOURCES.entryPoints,
    boot: "www/src/boot.ts",
    engine: "www/src/engine/script.ts",
    ...Object.fromEntries(catalogueFiles().map((path) => [`languages/${codeOf(path)}`, path])),
  },
  banner: { js: "(function caromBundle(isLibrary){" },
  footer: { js: "})()" },
  plugins: [engineFrom("www/src/engine/from-script.ts"), catalogueScripts, ownStyles],
};

async function typesOf(schema, options) {
  needPackages();
  const { compileFromFile } = await import("json-schema-to-typescript");
  return compileFromFile(join(root, schema), { bannerComment: "", ...options });
}

/** wasm-bindgen's declarations name the scene's types, which the schema defines. */
export const sceneTypes = () => typesOf("www/scene.schema.json", { unreachableDefinitions: true });

/**
 * Compiles the crate and leaves its bindings in `folder`, as `wasm-pack build --target web` does. That command would
 * build the library as an rlib too, and Cargo then skips link-time optimisation.
 */
export async function compileCrate(profile, folder, { cargo = [], env, bindgen = [] } = {}) {
  needWasmTools();
  const crate = ["--lib", "--crate-type", "cdylib", "--target", WASM_TARGET, "--target-dir", TARGET];
  await runAside(["cargo", "rustc", "--profile", profile, ...crate, "--features", "allocator", ...cargo], { env });
  const built = join(TARGET, WASM_TARGET, profile, "carom.wasm");
  run(["wasm-bindgen", built, "--target", "web", "--out-dir", folder, ...bindgen]);
}

/** Builds the engine into pkg/. `quick` leaves out wasm-opt. */
export async function buildEngine({ quick = false } = {}) {
  say("building the engine");
  await compileCrate("release", "pkg");
  const manifest = { name: "carom", private: true, type: "module", main: "carom.js", types: "carom.d.ts" };
  writeFileSync(join(root, "pkg/package.json"), JSON.stringify(manifest));
  appendFileSync(join(root, "pkg/carom.d.ts"), await sceneTypes());
  const results = await typesOf("www/src/results.schema.json", { additionalProperties: false });
  writeFileSync(join(root, "pkg/results.d.ts"), results);
  if (!quick) await optimise("pkg");
}

/** Runs wasm-opt on the engine in `folder`. */
export function optimise(folder, flags = []) {
  needWasmOpt();
  const wasm = join(folder, "carom_bg.wasm");
  // Browsers compile a hot function again with care, and do that sooner and better for small ones.
  const apart = "--one-caller-inline-max-function-size=0";
  return runAside(["wasm-opt", "-O3", apart, ...flags, ...WASM_FEATURES, wasm, "-o", wasm]);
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
