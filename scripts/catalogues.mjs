// The page's texts: where they are written, and the catalogues in www/languages/ that translate them.

import { readdirSync, readFileSync, writeFileSync } from "node:fs";
import { basename, join } from "node:path";
import { needPackages, root } from "./shell.mjs";

const FOLDER = "www/languages";
/** The English alone, from which a translator's program starts a new language. */
export const TEMPLATE = `${FOLDER}/en.pot`;

const read = (path) => readFileSync(join(root, path), "utf8");

/** In a fixed order, with forward slashes. */
export function filesIn(folder, extension) {
  const names = readdirSync(join(root, folder), { recursive: true }).filter((name) => name.endsWith(extension));
  return names.map((name) => `${folder}/${name.replaceAll("\\", "/")}`).sort();
}

export const catalogueFiles = () => filesIn(FOLDER, ".po");
export const codeOf = (path) => basename(path, ".po");
const keyOf = ({ msgctxt, msgid }) => (msgctxt ? `${msgctxt}\u0004${msgid}` : msgid);

const LITERAL = String.raw`"(?:[^"\\\n]|\\.)*"`;
const CALL = new RegExp(String.raw`(?<![\w.])(?:t|msg)\(\s*(${LITERAL})(?:,\s*(${LITERAL}))?`, "g");

function textsInCode(source) {
  return [...source.matchAll(CALL)].map(([, text, context]) => [JSON.parse(text), context && JSON.parse(context)]);
}

function textsInScene(source) {
  const { name, description, note, starts = [], balls = [], bodies = [], lab = {} } = JSON.parse(source);
  const labels = [lab.inputs, lab.readings, lab.hidden].flatMap((list = []) => list.map(({ label }) => label));
  return [
    [name, "title"],
    ...[description, note, ...labels].map((text) => [text]),
    ...starts.map(({ name }) => [name, "start"]),
    ...[...balls, ...bodies].map(({ name }) => [name, "part"]),
  ].filter(([text]) => /\p{L}{2}/u.test(text ?? ""));
}

/** Every text of the page and its scenes, by its key, with the files that have it. */
export function sourceTexts() {
  const texts = new Map();
  for (const [folder, extension, find] of [
    ["www/src", ".ts", textsInCode],
    ["www/scenes", ".json", textsInScene],
  ]) {
    for (const file of filesIn(folder, extension)) {
      for (const [msgid, msgctxt] of find(read(file))) {
        const key = keyOf({ msgid, msgctxt });
        if (!texts.has(key)) texts.set(key, { msgid, msgctxt, files: new Set() });
        texts.get(key).files.add(file.slice("www/".length));
      }
    }
  }
  return texts;
}

async function poFormat() {
  needPackages();
  return (await import("gettext-parser")).po;
}

/** A catalogue's head, and its entries by their keys. */
export async function readCatalogue(path) {
  const { headers, translations } = (await poFormat()).parse(read(path));
  const all = Object.values(translations).flatMap(Object.values);
  const entries = new Map(all.filter(({ msgid }) => msgid).map((entry) => [keyOf(entry), entry]));
  return { headers, head: all.find(({ msgid }) => !msgid), entries };
}

/** Gives a catalogue an entry for each of `texts`, and no other. It keeps its translations and their comments. */
export async function updateCatalogue(path, texts) {
  const { headers, head, entries } = await readCatalogue(path);
  const translations = { "": { "": head } };
  for (const [key, { msgid, msgctxt, files }] of texts) {
    const { msgstr = [""], comments } = entries.get(key) ?? {};
    translations[msgctxt ?? ""] ??= {};
    const reference = [...files].slice(0, 2).join(" ");
    translations[msgctxt ?? ""][msgid] = { msgid, msgctxt, msgstr, comments: { ...comments, reference } };
  }
  const places = new Map([...texts.keys()].map((key, place) => [key, place]));
  const sort = (a, b) => (places.get(keyOf(a)) ?? -1) - (places.get(keyOf(b)) ?? -1);
  const text = (await poFormat()).compile({ charset: "utf-8", headers, translations }, { foldLength: 0, sort });
  writeFileSync(join(root, path), `${String(text).trimEnd()}\n`);
}

/** Lets esbuild turn a catalogue into the script that www/src/language/loading.ts asks for. */
export const catalogueScripts = {
  name: "catalogues",
  setup(build) {
    build.onLoad({ filter: /\.po$/ }, async ({ path }) => {
      const { entries } = await readCatalogue(`${FOLDER}/${basename(path)}`);
      const texts = [...entries].map(([key, { msgstr }]) => [key, msgstr[0]]).filter(([, text]) => text);
      const own = JSON.stringify({ [codeOf(path)]: Object.fromEntries(texts) });
      return { contents: `globalThis.caromCatalogues = { ...globalThis.caromCatalogues, ...${own} };` };
    });
  },
};
