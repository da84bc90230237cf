// From sources to dist/, the npm package: the engine and the view without the sandbox, and the threaded entry.

import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { gzipSync } from "node:zlib";
import { BROWSERS, bundler, compileCrate, engineFrom, optimise, sceneTypes, TARGET } from "./compile.mjs";
import { Failure, root, run, say } from "./shell.mjs";
import { threadedEngine } from "./threads.mjs";

const bindings = join(TARGET, "small-pkg");
const glue = join(bindings, "carom.js");
const wasm = join(bindings, "carom_bg.wasm");

/** Nothing here costs speed. Rust leaves the first kilobyte alone, and like functions compress best side by side. */
const BINARYEN = ["--strip-producers", "--low-memory-unused", "--reorder-functions-by-name"];

const BUNDLES = {
  "dist/carom.js": { format: "esm" },
  "dist/carom.global.js": { format: "iife", globalName: "Carom" },
};

export async function buildSmallEngine() {
  say("building the package's engine");
  await compileCrate("small", bindings, { cargo: ["--no-default-features"], bindgen: ["--omit-default-module-path"] });
  await optimise(bindings, BINARYEN);
  numberImports();
}

/** wasm-bindgen ends each import's name with a hash, which does not compress. A count of the same length does. */
function numberImports() {
  const hashed = /(?<=__wbg_\w+_)[0-9a-f]{16}/g;
  const hashes = readFileSync(glue, "latin1").match(hashed);
  const count = (hash) => String(hashes.indexOf(hash)).padStart(hash.length, "0");
  for (const file of [glue, wasm]) writeFileSync(file, readFileSync(file, "latin1").replace(hashed, count), "latin1");
}

/**
 * Puts the small build in the place of pkg/. Its bytes go inside the script, so that no bundler or server has a file to
 * lose. They are packed with LZMA, which makes them a fifth smaller than gzip does.
 */
async function smallEngine() {
  const { compress } = await import("lzma1");
  const packed = compress(readFileSync(wasm), 9);
  return {
    name: "small-engine",
    setup(build) {
      build.onResolve({ filter: /\/pkg\/carom\.js$/ }, () => ({ path: glue }));
      build.onResolve({ filter: /\.wasm\?bytes$/ }, () => ({ path: wasm }));
      build.onLoad({ filter: /\.wasm$/ }, () => ({ contents: packed, loader: "base64" }));
    },
  };
}

async function bundle() {
  const esbuild = await bundler();
  const shared = { absWorkingDir: root, entryPoints: ["lib/index.ts"], bundle: true, minify: true, target: BROWSERS };
  const [plugins, banner] = [
    [await smallEngine(), engineFrom("scripts/unpack.mjs")],
    { js: "/*! Carom, with lzma1 by Filip Seman. Both are MIT. */" },
  ];
  for (const [outfile, form] of Object.entries(BUNDLES)) {
    await esbuild.build({ ...shared, ...form, outfile, plugins, banner }).catch((cause) => {
      throw new Failure("the package could not be bundled", { cause });
    });
    say(`${outfile} is ${(gzipSync(readFileSync(join(root, outfile))).length / 1000).toFixed(1)} kB gzipped`);
  }
  const threaded = { entryPoints: ["lib/threads.ts"], format: "esm", loader: { ".wasm": "binary" } };
  await esbuild.build({ ...shared, ...threaded, outfile: "dist/threads.js", plugins: [threadedEngine] });
  writeFileSync(join(root, "dist/lzma1.LICENSE"), readFileSync(join(root, "node_modules/lzma1/LICENSE")));
}

async function declareTypes() {
  const emit = ["--declaration", "--emitDeclarationOnly", "--stripInternal", "--noCheck"];
  run(["tsc", "--ignoreConfig", "lib/threads.ts", ...emit, "--rootDir", "lib", "--outDir", "dist/types/lib"]);
  const engine = readFileSync(join(bindings, "carom.d.ts"), "utf8");
  mkdirSync(join(root, "dist/types/pkg"));
  const text = `/// <reference lib="esnext.disposable" />\n${engine}${await sceneTypes()}`;
  writeFileSync(join(root, "dist/types/pkg/carom.d.ts"), text);
}

/** To follow the builds of this engine and of the threaded one. */
export async function bundlePackage() {
  say("bundling the npm package");
  rmSync(join(root, "dist"), { recursive: true, force: true });
  await bundle();
  await declareTypes();
}
