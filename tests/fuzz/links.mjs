// node tests/fuzz/links.mjs MINUTES [SEED]: mutates links, as text and as compressed bytes. Each must give the scene that
// was sent or a named reason, in bounded time. The first that does not is saved in tests/fuzz/artifacts/.

import assert from "node:assert/strict";
import { mkdirSync, readdirSync, readFileSync, writeFileSync } from "node:fs";
import { gzipSync } from "node:zlib";
import { dice, galleryFragment, linkAround, readFragment } from "../gallery/link-kit.mjs";

const REASONS = /cut short|changed on its way|not a link|newer version|more than the limit/;
/** Milliseconds of processor time that one link may take, and of waiting before it counts as a hang. */
const [SLOW, HUNG] = [2000, 120_000];
/** Characters: the longest address that Chrome opens. */
const LONGEST = 2 ** 21;
const TOKENS = [
  "%",
  "%25",
  "25",
  "%00",
  "%ff",
  "#",
  "&",
  "=",
  "v",
  "n",
  "z",
  "Z",
  "Za",
  "0",
  "9",
  "scene",
  "\ud83c",
  "é",
];

const [minutes, seed = 1] = process.argv.slice(2).map(Number);
if (!(minutes > 0 && Number.isInteger(seed) && seed > 0)) {
  console.error("usage: node tests/fuzz/links.mjs MINUTES [SEED]");
  process.exit(2);
}
const { below, pick } = dice(seed);

const gallery = new URL("../../www/scenes/", import.meta.url);
const scenes = readdirSync(gallery).map((file) => readFileSync(new URL(file, gallery), "utf8"));
const packed = (text, level) => ({ text, bytes: gzipSync(text, { level }) });
const SMALL = ["", "π🎱", ...scenes].flatMap((text) => [0, 1, 9].map((level) => packed(text, level)));
/** Just inside the limit, and far past it. */
const HUGE = [10e6, 100e6].map((size) => packed(" ".repeat(size), 9));

/** Each takes a string and a place in it. Bytes are mutated as a Latin-1 string. */
const MUTATIONS = [
  (text, at) => text.slice(0, at),
  (text, at) => text.slice(0, at) + text.slice(at + 1 + below(20)),
  (text, at) => text.slice(0, at) + String.fromCharCode(below(256)) + text.slice(at + 1),
  (text, at) => text.slice(0, at) + String.fromCharCode(text.charCodeAt(at) ^ (1 << below(8))) + text.slice(at + 1),
  (text, at) => text.slice(0, at) + pick(TOKENS) + text.slice(at),
  (text, at) => text.slice(0, at) + pick(TOKENS).repeat(2 ** below(below(100) ? 8 : 21)) + text.slice(at),
  (text, at) => text.slice(0, at) + text.slice(below(text.length + 1)),
  (text) => encodeURIComponent(text.toWellFormed()),
];

function mutate(original) {
  let text = original;
  for (let times = 1 + below(3); times > 0; times--) {
    // The link and the gzip stream both keep their structure at their ends.
    const at = pick([below(text.length + 1), below(16), Math.max(0, text.length - below(16))]);
    text = pick(MUTATIONS)(text, at).slice(0, LONGEST);
  }
  return text;
}

const mutateBytes = (bytes) => Buffer.from(mutate(bytes.toString("latin1")), "latin1");
const MAKERS = [
  (bytes) => mutate(linkAround(bytes)),
  (bytes) => linkAround(mutateBytes(bytes)),
  (bytes) => mutate(linkAround(mutateBytes(bytes))),
  () => mutate(galleryFragment("sun-and-earth", "Narrow ellipse")),
];

/** The kind of outcome that `link` has. Throws if it is not an allowed one. */
async function judge(link, sent) {
  const outcome = await readFragment(link).catch((error) => error);
  if (outcome instanceof Error) return outcome.message.match(REASONS)?.[0] ?? assert.fail(outcome);
  if (outcome === undefined) return "nothing to open";
  if ("scene" in outcome) {
    assert.match(outcome.scene + (outcome.start ?? ""), /^[a-z0-9]*$/);
    return "a gallery scene";
  }
  // Node reads on into a second gzip stream, where browsers refuse it.
  const copies = sent ? Math.max(1, outcome.text.length / sent.length) : 1;
  assert.ok(outcome.text === sent.repeat(copies), "it gave a text that was not sent");
  return "the scene that was sent";
}

function fail(link, round, reason) {
  const folder = new URL("artifacts/", import.meta.url);
  mkdirSync(folder, { recursive: true });
  writeFileSync(new URL(`link-${seed}-${round}.json`, folder), JSON.stringify(link));
  console.error(`seed ${seed}, round ${round}:`, reason);
  process.exit(1);
}

const tally = {};
let slowest = 0;
for (let round = 0, end = Date.now() + minutes * 60_000; Date.now() < end; round++) {
  const { text, bytes } = pick(below(1000) ? SMALL : HUGE);
  const link = pick(MAKERS)(bytes);
  const watchdog = setTimeout(() => fail(link, round, "it hangs"), HUNG);
  const before = process.cpuUsage();
  const kind = await judge(link, text).catch((error) => fail(link, round, error));
  const { user, system } = process.cpuUsage(before);
  clearTimeout(watchdog);
  slowest = Math.max(slowest, (user + system) / 1000);
  if (slowest > SLOW) fail(link, round, `it took ${slowest} ms`);
  tally[kind] = (tally[kind] ?? 0) + 1;
}
console.table(tally);
console.log(`No findings. The slowest link took ${Math.round(slowest)} ms.`);
