import assert from "node:assert/strict";
import { readFileSync, symlinkSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { buildSync } from "esbuild";
import * as vite from "vite";
import { root } from "../../scripts/shell.mjs";
import { assertColor, frames, RED, until } from "../page/kit.mjs";
import { installPacked, openSite, openUrl, output, RED_BALL, read, runInNode, snippets } from "./kit.mjs";

const { folder, tarball, files } = installPacked();
const installed = (file) => read(folder, "node_modules/carom/dist", file);
const tool = (name, ...args) => output(folder, [join(root, "node_modules/.bin", name), ...args]);
const write = (name, text) => writeFileSync(join(folder, name), text);
const usesDom = ({ code }) => code.includes("document");

/** Runs frames until the page has logged as many lines as it should. */
async function assertLogs(page, logs) {
  const deadline = Date.now() + 60_000;
  while (page.logs.length < logs.length && !page.errors.length && Date.now() < deadline) await frames(page);
  assert.deepEqual([page.logs, page.errors], [logs, []]);
}

test("the tarball holds only what users need, and passes publint", () => {
  const others = files.filter(
    (file) => !/^dist\/(types\/.*\.d\.ts|(carom|carom\.global|threads)\.js|\w+\.LICENSE)$/.test(file),
  );
  assert.deepEqual(others.filter((file) => !/^(README\.md|examples\/\w+\.html)$/.test(file)).sort(), [
    "LICENSE",
    "package.json",
    "www/scene.schema.json",
  ]);
  assert.match(tool("publint", "run", "--strict", tarball), /All good/);
});

function assertSmallerThan(bytes) {
  for (const file of ["carom.js", "carom.global.js"]) {
    const { length } = gzipSync(installed(file));
    assert.ok(length < bytes, `${file} is ${length} bytes`);
  }
}

test("the engine and the view come to less than 260 kB gzipped", { todo: "not met: see Size in docs/api.md" }, () =>
  assertSmallerThan(260_000),
);

test("they are no larger than docs/api.md says", () => {
  const [, stated] = readFileSync(new URL("../../docs/api.md", import.meta.url), "utf8").match(
    /under (\d+) kB gzipped/,
  );
  assertSmallerThan(1000 * stated);
});

test("importing it on a server defines nothing, and misuse gets plain words", () => {
  const printed = runInNode(
    folder,
    `const names = () => Object.getOwnPropertyNames(globalThis).length, before = names();
    const { ready, World } = await import("carom");
    const tell = (action) => { try { action() } catch (error) { console.log(error.name, error.message) } };
    console.log(names() - before);
    tell(() => new World({ version: 1 }));
    await Promise.all([ready(), ready()]);
    const world = new World({ version: 1 });
    console.log(world.clone() instanceof World);
    world.free();
    world.free();
    tell(() => world.step());
    tell(() => world.time);`,
  );
  const freed = "Error This world has been freed.";
  const early = "Error Carom has not loaded yet: `await ready()` first.";
  assert.deepEqual(printed.split("\n"), ["0", early, "true", freed, freed]);
});

test("ready() lets other tasks run while it unpacks, and needs no timer, which a background tab would delay", () => {
  const longest = runInNode(
    folder,
    `const { ready } = await import("carom");
    let [clock, lastTurn, longest] = [0, 0, 0];
    performance.now = () => ++clock;
    globalThis.setTimeout = globalThis.setInterval = undefined;
    (function turn() {
      [longest, lastTurn] = [Math.max(longest, clock - lastTurn), clock];
      setImmediate(turn).unref();
    })();
    await ready();
    console.log(Math.max(longest, clock - lastTurn));`,
  );
  assert.ok(longest > 0 && longest < 50, `a task took ${longest} ms of a clock that gains one at each look`);
});

test("the package gives the sandbox's bits and the sandbox's refusals", async () => {
  const [small, full] = await Promise.all(
    [join(folder, "node_modules/carom/dist/carom.js"), join(root, "pkg/carom.js")].map(
      (path) => import(pathToFileURL(path)),
    ),
  );
  await Promise.all([small.ready(), full.default({ module_or_path: readFileSync(join(root, "pkg/carom_bg.wasm")) })]);
  const examples = [...read(root, "docs/scene-format.md").matchAll(/```json\n(.*?)```/gs)].map(([, text]) => text);
  const times = ["5e-324", "0.1000000000000000055511151231257827", "9007199254740993", "1e999", "-1", '"1"', "1,"];
  const texts = [...examples, read(root, "examples/snow.json"), ...times.map((time) => `{"version":1,"time":${time}}`)];
  const outcome = ({ World }, text) => {
    try {
      const world = new World(text);
      const start = world.save();
      world.step(120);
      return [start, world.save()];
    } catch (error) {
      return error.message;
    }
  };
  for (const text of texts) assert.deepEqual(outcome(small, text), outcome(full, text));
});

test("the types pass a right scene, refuse a wrong one, and carry the Rust comments", () => {
  write(
    "typed.ts",
    `import { mount, World, type Impact, type Scene } from "carom";
    const scene: Scene = { version: 1, balls: [{ position: [0, 0], radius: 1 }] };
    // @ts-expect-error
    export const wrong: Scene = { version: 1, balls: [{ position: [0, 0], raduis: 1 }] };
    const view = await mount(document.body, scene, { onImpacts: (impacts: Impact[]) => impacts[0].speed });
    export const worlds: (World | undefined)[] = [new World(scene), document.querySelector("carom-scene")?.view?.world];
    // @ts-expect-error
    view.world.setBall(0, { mass: "heavy" });`,
  );
  for (const module of ["nodenext", "preserve"]) {
    assert.equal(tool("tsc", "typed.ts", "--noEmit", "--strict", "--module", module, "--target", "es2022"), "");
  }
  assert.match(installed("types/pkg/carom.d.ts"), /Moment of inertia over mass/);
});

test("the tag is typed for JSX, and so are listeners", () => {
  symlinkSync(join(root, "node_modules/@types"), join(folder, "node_modules/@types"), "junction");
  write(
    "typed.tsx",
    `import type { View } from "carom";
    export const right = <carom-scene src="a.json" walls elements=".tag" className="hero" ref={(tag) => tag?.view?.play()} />;
    // @ts-expect-error
    export const wrong = <carom-scene keys="all" />;
    export function listen(view: View) {
      view.world.on("touch", ({ thing }) => view.world.has(thing));
      view.on("over", ({ context, toCanvas }) => context.moveTo(...toCanvas([0, 0])));
      // @ts-expect-error
      view.world.on("collide", () => {});
    }`,
  );
  const flags = ["--noEmit", "--strict", "--module", "preserve", "--target", "es2022", "--jsx", "react-jsx"];
  assert.equal(tool("tsc", "typed.tsx", ...flags), "");
});

test("a program typed against the first release still compiles, and so does one with bodies", () => {
  const programs = ["released.ts", "bodies.ts"];
  for (const name of programs) write(name, read(root, "tests/package/programs", name));
  assert.equal(tool("tsc", ...programs, "--noEmit", "--strict", "--module", "nodenext", "--target", "es2022"), "");
});

test("the manual's snippets log what they say, in Node, in a worker and on a page", async (t) => {
  for (const snippet of snippets("js")) {
    const stdin = { contents: snippet.code, resolveDir: folder };
    const [{ text }] = buildSync({ stdin, bundle: true, format: "esm", write: false }).outputFiles;
    const page = await openSite(t, {
      "index.html": '<div id="hero"><h1>Hello</h1></div><script type="module" src="main.js"></script>',
      "main.js": usesDom(snippet) ? text : 'new Worker("worker.js", { type: "module" })',
      "worker.js": text,
    });
    await assertLogs(page, snippet.logs);
    if (!usesDom(snippet)) assert.equal(runInNode(folder, snippet.code), snippet.logs.join("\n"));
  }
});

test("the manual's HTML runs from a plain script tag", async (t) => {
  const site = { "carom.global.js": installed("carom.global.js"), "snow.json": read(root, "examples/snow.json") };
  for (const { code } of snippets("html")) {
    const page = await openSite(t, { ...site, "index.html": code });
    await until(page, () => document.querySelector("carom-scene").view);
    await frames(page, 3);
    assert.ok(
      await page.evaluate(() => rig.draws.length > 0 && document.querySelector("carom-scene").view.world.time > 0),
    );
    assert.deepEqual(page.errors, []);
  }
});

test("the plain script also runs from disk, and in a classic worker", async (t) => {
  const count = `Carom.ready().then(() => console.log(new Carom.World(${JSON.stringify(RED_BALL)}).count))`;
  write("disk.html", `<script src="node_modules/carom/dist/carom.global.js"></script><script>${count}</script>`);
  const site = {
    "index.html": '<script src="main.js"></script>',
    "main.js": 'new Worker("worker.js")',
    "worker.js": `importScripts("carom.js"); ${count}`,
    "carom.js": installed("carom.global.js"),
  };
  for (const page of [await openUrl(t, pathToFileURL(join(folder, "disk.html")).href), await openSite(t, site)]) {
    await assertLogs(page, ["1"]);
  }
});

test("the manual's React component runs in Vite, served and built, under StrictMode", async (t) => {
  for (const name of ["react", "react-dom"]) {
    symlinkSync(join(root, "node_modules", name), join(folder, "node_modules", name), "junction");
  }
  write("scene.jsx", snippets("jsx")[0].code);
  write(
    "index.html",
    '<body style="margin: 0"><div id="app" style="width: 400px"></div><script type="module" src="/main.jsx"></script>',
  );
  write(
    "main.jsx",
    `import { StrictMode } from "react";
    import { createRoot } from "react-dom/client";
    import { Scene } from "./scene.jsx";
    createRoot(app).render(<StrictMode><Scene scene={${JSON.stringify(RED_BALL)}} /></StrictMode>);`,
  );
  const settings = { root: folder, logLevel: "error", server: { host: "127.0.0.1" }, preview: { host: "127.0.0.1" } };
  const served = async () => (await vite.createServer(settings)).listen();
  const built = () => vite.build(settings).then(() => vite.preview(settings));
  for (const start of [served, built]) {
    const server = await start();
    t.after(() => server.close());
    const page = await openUrl(t, server.resolvedUrls.local[0]);
    await until(page, () => rig.paints > 0);
    await assertColor(page, [200, 150], RED);
    assert.equal(await page.locator("canvas").count(), 1);
    assert.deepEqual(
      page.errors.filter((error) => !error.includes("404")),
      [],
    );
  }
});
