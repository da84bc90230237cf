// The entry `carom/threads`, installed from a tarball.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import * as vite from "vite";
import { ready, World } from "../../dist/carom.js";
import { ISOLATION } from "../../scripts/serve.mjs";
import { hashOf, LARGE_SCENES } from "../golden-kit.mjs";
import { until } from "../page/kit.mjs";
import { installPacked, openUrl, runInNode } from "./kit.mjs";

const { folder } = installPacked();
const program = `import { ready, World } from "carom/threads";
  const threads = await ready({ threads: 3 });
  globalThis.outcome = \`\${threads} \${(${hashOf})(World, ${JSON.stringify(LARGE_SCENES)}, 4)}\`;`;
const GALAXY = JSON.parse(LARGE_SCENES).find((scene) => scene.attraction);
await ready();
const expected = hashOf(World, LARGE_SCENES, 4);

test("in Node it gives the bits of the default entry, and its workers let the program end", () => {
  assert.equal(runInNode(folder, `${program} console.log(outcome)`), `3 ${expected}`);
});

test("a worker that traps makes the step throw, which would otherwise wait for ever", () => {
  const code = `import { Worker } from "node:worker_threads";
    import { ready, World } from "carom/threads";
    const [{ instantiate }, { postMessage }] = [WebAssembly, Worker.prototype];
    let spoilt;
    WebAssembly.instantiate = (bytes, imports) => {
      // In the workers' copy, each f32x4.sqrt becomes an unreachable.
      if (!(bytes instanceof Uint8Array)) return instantiate(bytes, imports);
      const text = Buffer.from(bytes).toString("latin1").replaceAll("\\xfd\\xe3\\x01", "\\x00\\x01\\x01");
      spoilt = new WebAssembly.Module(Buffer.from(text, "latin1"));
      return instantiate(bytes, imports);
    };
    Worker.prototype.postMessage = function (engine) {
      postMessage.call(this, engine && { ...engine, module: spoilt });
    };
    await ready({ threads: 2 });
    const world = new World(${JSON.stringify(GALAXY)});
    try { world.step(10_000) } catch (error) { console.log(error.name) }`;
  assert.equal(runInNode(folder, code), "RuntimeError");
});

test("a wrong count is refused", () => {
  const code =
    'import { ready } from "carom/threads"; await ready({ threads: 0 }).catch((error) => console.log(error.message))';
  assert.match(runInNode(folder, code), /^threads: must be a whole number from 1 to 64, not 0/);
});

test("bundled by Vite, it has threads on a page with the headers, and one without", async (t) => {
  writeFileSync(join(folder, "index.html"), `<script type="module">${program}</script>`);
  const settings = { root: folder, logLevel: "error" };
  await vite.build(settings);
  for (const [headers, threads] of [
    [ISOLATION, 3],
    [{}, 1],
  ]) {
    const server = await vite.preview({ ...settings, preview: { host: "127.0.0.1", headers } });
    t.after(() => server.close());
    const page = await openUrl(t, server.resolvedUrls.local[0]);
    assert.equal(await (await until(page, () => globalThis.outcome)).jsonValue(), `${threads} ${expected}`);
  }
});
