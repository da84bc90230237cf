// Uses the built package as its users do: from a folder outside the checkout, and from a site with a strict policy.

import assert from "node:assert/strict";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { createServer } from "node:http";
import { tmpdir } from "node:os";
import { extname, join } from "node:path";
import { after } from "node:test";
import spawn from "cross-spawn";
import { root } from "../../scripts/shell.mjs";
import { visit } from "../page/kit.mjs";

const POLICY = "default-src 'self'; script-src 'self' 'wasm-unsafe-eval'";
const TYPES = {
  ".html": "text/html; charset=utf-8",
  ".js": "text/javascript",
  ".css": "text/css",
  ".svg": "image/svg+xml",
};

export const read = (...path) => readFileSync(join(...path), "utf8");

/** What a command prints. One that fails throws. */
export function output(cwd, [program, ...args], env) {
  const options = { cwd, encoding: "utf8", env: { ...process.env, ...env } };
  const { error, status, stdout, stderr } = spawn.sync(program, args, options);
  assert.equal(status, 0, `${program} failed: ${error ?? stdout + stderr}`);
  return stdout.trim();
}

/** An empty project, which is deleted when the tests end. */
export function newProject() {
  const folder = mkdtempSync(join(tmpdir(), "carom-user-"));
  after(() => rmSync(folder, { recursive: true }));
  writeFileSync(join(folder, "package.json"), '{ "type": "module" }');
  return folder;
}

/** A project that has installed the packed tarball. */
export function installPacked() {
  const folder = newProject();
  const packing = output(root, ["npm", "pack", "--ignore-scripts", "--json", "--pack-destination", folder]);
  const [{ filename, files }] = JSON.parse(packing);
  output(folder, ["npm", "install", "--offline", "--no-audit", `./${filename}`]);
  return { folder, tarball: join(folder, filename), files: files.map(({ path }) => path) };
}

/** Runs a module in `folder`, and returns what it prints. */
export const runInNode = (folder, code) => output(folder, [process.execPath, "--input-type=module", "-e", code]);

/** The manual's snippets in one language, each with the lines that its comments say it logs. */
export function snippets(language) {
  const manual = read(root, "docs/api.md") + read(root, "docs/matter-js.md");
  const blocks = manual.matchAll(new RegExp(`^\`\`\`${language}\n(.*?)^\`\`\``, "gms"));
  const found = [...blocks].map(([, code]) => ({
    code,
    logs: [...code.matchAll(/console\.log.*\/\/ (.*)/g)].map(([, line]) => line),
  }));
  assert.ok(found.length > 0, `the manual has no ${language}`);
  return found;
}

/** Opens index.html of a site made of `files`. The page's `logs` and `errors` collect what reaches its console. */
export async function openSite(t, files, options) {
  const server = createServer(({ url }, response) => {
    const body = { "favicon.ico": "", ...files }[url.slice(1)];
    const headers = { "content-security-policy": POLICY, "content-type": TYPES[extname(url)] ?? "text/plain" };
    response.writeHead(body === undefined ? 404 : 200, headers).end(body);
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  t.after(() => server.close().closeAllConnections());
  return openUrl(t, `http://127.0.0.1:${server.address().port}/index.html`, options);
}

export async function openUrl(t, url, options) {
  const page = Object.assign(await visit(t, { url: "about:blank", ...options }), { logs: [], errors: [] });
  page.on("pageerror", (error) => page.errors.push(error.message));
  page.on("console", (message) => ({ log: page.logs, error: page.errors })[message.type()]?.push(message.text()));
  await page.goto(url);
  return page;
}

/** A blue page that scrolls, with the global `Carom`, a `scene` of one red ball, and `#host` at its top left. */
export async function openHost(t, { body = '<div id="host"></div>', css = "", files, ...options } = {}) {
  const site = {
    "index.html": `<!doctype html><link rel="stylesheet" href="page.css"><script src="carom.js"></script><body>${body}`,
    "page.css": `body { margin: 0; height: 4000px; background: blue } #host { width: 400px; height: 300px } ${css}`,
    "carom.js": `${read(root, "dist/carom.global.js")}\nwindow.scene = ${JSON.stringify(RED_BALL)};`,
  };
  return openSite(t, { ...site, ...files }, options);
}

/** On `#host`, 100 pixels to a unit, with the ball in the middle. */
export const RED_BALL = {
  version: 1,
  view: { min: [0, 0], max: [4, 3] },
  balls: [{ position: [2, 1.5], radius: 0.5, color: "#ff0000", restitution: 0 }],
};
export const BLUE = [0, 0, 255];

/** Mounts `scene`, with `changes`, on `#host` as the page's `view`. */
export const mountOnHost = (page, options, changes) =>
  page.evaluate(
    async ([options, changes]) => {
      window.view = await Carom.mount(host, { ...scene, ...changes }, options);
    },
    [options, changes],
  );
