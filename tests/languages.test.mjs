// The catalogues against the source. `npm run languages` adds and removes entries; docs/languages.md has the rest.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { parse } from "@formatjs/icu-messageformat-parser";
import { catalogueFiles, codeOf, filesIn, readCatalogue, sourceTexts, TEMPLATE } from "../scripts/catalogues.mjs";

const read = (path) => readFileSync(new URL(`../${path}`, import.meta.url), "utf8");
const texts = sourceTexts();

/** Every placeholder of a message, however deep. */
function placeholders(elements) {
  const LITERAL = 0;
  return elements
    .filter(({ type, value }) => type !== LITERAL && value)
    .flatMap((element) => [
      element,
      ...Object.values(element.options ?? {}).flatMap(({ value }) => placeholders(value)),
    ]);
}

const placeholdersOf = (message) => placeholders(parse(message, { ignoreTag: true }));
const namesIn = (message) => [...new Set(placeholdersOf(message).map(({ value }) => value))].sort().join();

/** What is wrong with `translation`, in a language that has these plural `forms`. */
function faultIn(english, translation, forms) {
  if (!translation) return "missing";
  try {
    if (namesIn(translation) !== namesIn(english)) return "other placeholders";
  } catch {
    return "not ICU MessageFormat";
  }
  const lacks = ({ options }) => options && forms.some((form) => !(form in options));
  return placeholdersOf(translation).some(lacks) ? "a plural form is missing" : undefined;
}

function faultsIn(wanted, entries, code) {
  const rules = new Intl.PluralRules(code);
  const forms = [1, 2, 3, 5, 11, 21, 100].map((count) => rules.select(count));
  return [
    ...[...wanted].flatMap(([key, { msgid }]) => {
      const fault = faultIn(msgid, entries.get(key)?.msgstr[0], forms);
      return fault ? [`${fault}: ${msgid}`] : [];
    }),
    ...[...entries].filter(([key]) => !wanted.has(key)).map(([, { msgid }]) => `unused: ${msgid}`),
  ];
}

for (const path of catalogueFiles()) {
  test(`${path} has every text and no other, with the same placeholders`, async () => {
    assert.deepEqual(faultsIn(texts, (await readCatalogue(path)).entries, codeOf(path)), []);
  });
}

test("the template has every text and no other", async () => {
  assert.deepEqual([...(await readCatalogue(TEMPLATE)).entries.keys()].sort(), [...texts.keys()].sort());
});

test("each kind of fault in a catalogue is found", () => {
  const balls = "{count, plural, one {# ball} other {# balls}}";
  const wanted = new Map(["Play", "On {name}:", "At {time}", balls].map((msgid) => [msgid, { msgid }]));
  const pairs = { Pause: "x", "On {name}:": "{nom}", "At {time}": "{time", [balls]: "{count, plural, other {#}}" };
  const entries = new Map(Object.entries(pairs).map(([msgid, text]) => [msgid, { msgid, msgstr: [text] }]));
  assert.deepEqual(faultsIn(wanted, entries, "de"), [
    "missing: Play",
    "other placeholders: On {name}:",
    "not ICU MessageFormat: At {time}",
    `a plural form is missing: ${balls}`,
    "unused: Pause",
  ]);
});

test("the menu offers each catalogue, and marks those that say that they are not reviewed", async () => {
  const offered = [...read("www/src/language/languages.ts").matchAll(/\{ code: "(\w+)".*\}/g)]
    .map(([line, code]) => [code, line.includes("isReviewed: true") ? "yes" : "no"])
    .filter(([code]) => code !== "en");
  const marks = catalogueFiles().map(async (path) => [codeOf(path), (await readCatalogue(path)).headers["X-Reviewed"]]);
  assert.deepEqual(offered.sort(), await Promise.all(marks));
});

test("no text is put together before it is translated", () => {
  for (const file of filesIn("www/src", ".ts"))
    assert.doesNotMatch(read(file), /\b(t|msg)\(\s*([`']|"[^"]*"\s*\+)/, file);
});

const retold = [...texts.values()]
  .filter(({ files }) => files.has("src/language/retelling.ts"))
  .map(({ msgid }) => msgid);
const rust = filesIn("src", ".rs").filter((file) => !file.includes("test"));

test("each sentence that the page retells is still said below it", () => {
  const below = [...rust, "lib/ready.ts", "www/src/documents/address.ts", "www/src/share/audience.ts"].map(read).join();
  // The engine puts some together from a cause and its place.
  const pieces = retold.flatMap((sentence) =>
    sentence.split(/\{\w+\}|(?<=soon,)|(?<=^unknown) key|(?<=^An emitter rests while) /),
  );
  assert.deepEqual(
    pieces.filter((piece) => !below.includes(piece.trim())),
    [],
  );
});

test("each warning, and each refusal of a tool, is retold", () => {
  const sources = rust
    .filter((file) => /^src\/(editor\/|world\/warnings)/.test(file))
    .map(read)
    .join();
  const said = [...sources.matchAll(/(?:SceneError::new\(\s*"\w*",\s*|Self::\w+ => )"([^"]+ [^"]+)"/g)].map(
    ([, text]) => text,
  );
  assert.ok(said.length > 0);
  assert.deepEqual(
    said.filter((text) => !retold.includes(text)),
    [],
  );
});
