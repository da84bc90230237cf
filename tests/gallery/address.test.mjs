// Links, with no browser.

import assert from "node:assert/strict";
import { test } from "node:test";
import { gzipSync } from "node:zlib";
import { dice, galleryFragment, linkAround, linkFragment, readFragment } from "./link-kit.mjs";

const { below, pick } = dice(2026);
const anyText = () => Array.from({ length: below(400) }, () => pick([...'{}[]":,.-0123456789e πé🎱\n<'])).join("");
const insert = (link, text, at = 1 + below(link.length)) => link.slice(0, at) + text + link.slice(at);

const MANGLINGS = [
  (link) => link + pick([".", ").", ">", "!", '",', "&utm_source=chat", " and so on"]),
  (link) => insert(link, pick(["\r\n", "\n> ", " ", "=\r\n", "-\n", "\u00ad", "\u200b"])),
  (link) => link.replace(/.{72}/g, "$&\r\n"),
];

test("any text comes back from its link, whatever mail and chat do to that", async () => {
  for (let round = 0; round < 300; round++) {
    const text = anyText();
    let link = await linkFragment(text);
    assert.match(link, /^#[A-Za-z0-9]+$/);
    for (let times = below(4); times > 0; times--) link = pick(MANGLINGS)(link);
    for (let times = below(3); times > 0; times--) link = `#${encodeURIComponent(link.slice(1))}`;
    assert.deepEqual(await readFragment(link), { text });
  }
});

test("a link that is cut anywhere says so", async () => {
  const link = await linkFragment(anyText());
  for (let length = 2; length < link.length; length++) {
    await assert.rejects(readFragment(link.slice(0, length)), /cut short/);
  }
});

test("a link with a changed character gives its own text or a reason, and never another text", async () => {
  for (let round = 0; round < 300; round++) {
    const text = anyText();
    const link = await linkFragment(text);
    const at = 1 + below(link.length - 1);
    const changed = link.slice(0, at) + pick([..."aZ09nvz%"]) + link.slice(at + 1);
    const outcome = await readFragment(changed).catch((error) => error.message);
    if (typeof outcome === "string") assert.match(outcome, /cut short|changed on its way|not a link|newer version/);
    else assert.deepEqual(outcome, { text });
  }
});

test("a link that unpacks past the limit is refused by name, and none is made", async () => {
  await assert.rejects(readFragment(linkAround(gzipSync(Buffer.alloc(50_000_000, " ")))), /limit of 10 MB/);
  assert.equal(await linkFragment(" ".repeat(10_000_001)), undefined);
  assert.equal((await readFragment(await linkFragment(" ".repeat(10_000_000)))).text.length, 10_000_000);
});

test("a newer link, and a fragment that is no link, are told apart", async () => {
  await assert.rejects(readFragment("#v2-anything"), /newer version/);
  await assert.rejects(readFragment("#top"), /not a link/);
  assert.equal(await readFragment("#"), undefined);
});

test("a gallery address survives punctuation and percent-encoding", async () => {
  const address = galleryFragment("sun-and-earth", "Narrow ellipse");
  for (const fragment of [address, `${address}).`, `#${encodeURIComponent(address.slice(1))}`]) {
    assert.deepEqual(await readFragment(fragment), { scene: "sunandearth", start: "narrowellipse" });
  }
  assert.deepEqual(await readFragment("#scene=snow&utm_source=chat"), { scene: "snow", start: undefined });
});
