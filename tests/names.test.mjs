// Whatever is public is promised. `UPDATE=1` adds new names to the snapshot, and never takes one out.

import assert from "node:assert/strict";
import { existsSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { join, resolve } from "node:path";
import { test } from "node:test";
import { root } from "../scripts/shell.mjs";

const read = (...path) => readFileSync(resolve(root, ...path), "utf8");
const captures = (text, pattern) => [...text.matchAll(pattern)].map(([, capture]) => capture);

function assertKept(names) {
  const file = join(root, "tests/fixtures/names-typescript.txt");
  const promised = existsSync(file) ? read(file).split(/\r?\n/).filter(Boolean) : [];
  const removed = promised.filter((name) => !names.includes(name));
  assert.deepEqual(removed, [], "public names are gone");
  if (process.env.UPDATE) return writeFileSync(file, `${[...new Set(names)].sort().join("\n")}\n`);
  const added = names.filter((name) => !promised.includes(name));
  assert.deepEqual(added, [], "new public names: make them private, or run this test with UPDATE=1");
}

test("the npm package keeps its public names, and scenes their keys", () => {
  const folder = join(root, "dist/types");
  const files = readdirSync(folder, { recursive: true }).filter((file) => file.endsWith(".d.ts"));
  const declarations = files.map((file) => read(folder, file)).join("");
  const withoutComments = declarations.replace(/\/\*.*?\*\//gs, "");
  const exported = captures(read(folder, "lib/index.d.ts"), /export (?:type )?\{(.*?)\}/gs).flatMap((list) =>
    captures(list, /(\w+)\s*(?:,|$)/g),
  );
  const shapes = withoutComments.matchAll(/^export (?:declare )?(?:class|interface) (\w+).*?\{$(.*?)^\}/gms);
  // Every type of the engine's can be reached from a scene. Of those in lib/, only what is exported can.
  const inner = captures(
    files
      .filter((file) => file.startsWith("lib"))
      .map((file) => read(folder, file))
      .join(""),
    /^export (?:declare )?(?:class|interface) (\w+)/gm,
  );
  const hidden = ["Runner", "InitOutput", ...inner.filter((name) => !exported.includes(name))];
  const members = [...shapes]
    .filter(([, name]) => !hidden.includes(name))
    .flatMap(([, name, body]) =>
      captures(body, /^ {2,4}(?:readonly |get )?([\w$]+)\??[(:<]/gm).map((key) => `${name}.${key}`),
    );
  assertKept([...exported, ...members]);
});
