// The package reads JSON in its own way (src/model/json/fields.rs), which must come to the same as the sandbox's.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import * as small from "../../dist/carom.js";
import * as full from "../../pkg/carom.js";

const bytes = (path) => readFileSync(new URL(`../../${path}`, import.meta.url));
const { definitions, ...top } = JSON.parse(bytes("www/scene.schema.json"));
await Promise.all([small.ready(), full.default({ module_or_path: bytes("pkg/carom_bg.wasm") })]);

/** A value with every key that the schema allows, so that a new key is tried too. */
function sample({ $ref, allOf, anyOf, oneOf, type, properties = {}, items, minItems = 1, pattern, ...rest }) {
  if ($ref?.endsWith("/Color")) return "#123456";
  const inner = $ref
    ? definitions[$ref.split("/").pop()]
    : (allOf ?? oneOf ?? anyOf)?.findLast((s) => s.type !== "null");
  if (inner) return sample(inner);
  if (type === "object") return Object.fromEntries(Object.entries(properties).map(([key, s]) => [key, sample(s)]));
  if (type === "array") return Array.from({ length: minItems }, () => sample(items));
  return rest.const ?? { string: pattern ? "#123456" : 'a "]}', boolean: true }[type] ?? 1;
}

/** The value's text, once for each way of spoiling each of its keys. */
function* spoiled(value) {
  if (typeof value !== "object") return;
  const entries = Object.entries(value);
  const label = (key) => (Array.isArray(value) ? "" : `"${key}": `);
  const members = entries.map(([key, inner]) => label(key) + JSON.stringify(inner));
  const text = (members) => (Array.isArray(value) ? `[${members}]` : `{${members}}`);
  for (const [index, [key, inner]] of entries.entries()) {
    const wrongs = ["null", '"x"', "[[]]", "{}", ...spoiled(inner)].map((wrong) => [label(key) + wrong]);
    const misspelled = label(`${key}x`) + JSON.stringify(inner);
    for (const stand of [[], [misspelled], [members[index], members[index]], ...wrongs]) {
      yield text(members.toSpliced(index, 1, ...stand));
    }
  }
}

function outcome({ World }, text) {
  try {
    const world = new World(text);
    const save = world.save();
    world.free();
    return save;
  } catch (error) {
    assert.equal(error.name, "Error");
    return error.message;
  }
}

test("a key that is missing, misspelled, repeated or of the wrong type gets the sandbox's answer", () => {
  const answers = new Set();
  for (const text of spoiled(sample(top))) {
    const answer = outcome(small, text);
    assert.equal(answer, outcome(full, text), text);
    answers.add(answer);
  }
  for (const expected of [
    "bodies[0].shake: missing key `period`",
    "joints[0].motor.mostx: unknown key `mostx`; did you mean `most`?",
    "bodies[0].shapes[0]: duplicate key `round`",
  ]) {
    assert.ok(answers.has(expected), expected);
  }
});

test("keys may come in any order, and a newer file is named as one whatever it holds", () => {
  const text = '{"balls": [{"radius": 2, "\\u0070osition": [1, 0]}], "name": "}", "version": 1}';
  assert.deepEqual([...new small.World(text).positions()], [1, 0]);
  assert.match(outcome(small, '{"tomorrow": [{"version": 1}], "version": 2}'), /newer than this program/);
});
