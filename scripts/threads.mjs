// The threaded engine, and how a bundle comes by it.

import { join } from "node:path";
import { BROWSERS, compileCrate, optimise, TARGET } from "./compile.mjs";
import { root, say } from "./shell.mjs";
import { needPinnedRust, WASM_TARGET } from "./tools.mjs";

const bindings = join(TARGET, "threads-pkg");
const glue = join(bindings, "carom.js");
export const THREADED_WASM = join(bindings, "carom_bg.wasm");

const EXPORTS = ["__wasm_init_tls", "__tls_size", "__tls_align", "__tls_base", "__heap_base"];
const LINKER = [
  "--shared-memory",
  "--import-memory",
  `--max-memory=${2 ** 32}`,
  ...EXPORTS.map((name) => `--export=${name}`),
];

/** The standard library comes without atomics, so it is compiled again. `quick` leaves out wasm-opt. */
export async function buildThreadedEngine({ quick = false } = {}) {
  say("building the threaded engine");
  const env = { ...needPinnedRust(), RUSTC_BOOTSTRAP: "1" };
  // These add to the flags of .cargo/config.toml.
  const atomics = ["--config", `target.${WASM_TARGET}.rustflags=['-Ctarget-feature=+atomics,+bulk-memory']`];
  const linker = LINKER.map((argument) => `-Clink-arg=${argument}`);
  const cargo = ["--features", "threads", "-Zbuild-std=std,panic_abort", ...atomics, "--", ...linker];
  await compileCrate("threads", bindings, { cargo, env, bindgen: ["--omit-default-module-path"] });
  if (!quick) await optimise(bindings, ["--enable-threads"]);
}

/** Puts that engine in the place of pkg/, and provides what lib/bundle.d.ts declares. */
export const threadedEngine = {
  name: "threaded-engine",
  setup(build) {
    build.onResolve({ filter: /\/pkg\/carom(\.js)?$|^bundle:pool$/ }, () => ({ path: glue }));
    build.onResolve({ filter: /\.wasm\?bytes$/ }, () => ({ path: THREADED_WASM }));
    build.onResolve({ filter: /^bundle:worker$/ }, ({ path }) => ({ path, namespace: "worker" }));
    build.onLoad({ filter: /./, namespace: "worker" }, async () => {
      const worker = { entryPoints: [join(root, "lib/worker.ts")], alias: { "bundle:pool": glue }, target: BROWSERS };
      const { outputFiles } = await build.esbuild.build({ ...worker, bundle: true, minify: true, write: false });
      return { contents: outputFiles[0].text, loader: "text" };
    });
  },
};
