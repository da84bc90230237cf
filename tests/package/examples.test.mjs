// Plays each example as a visitor would, from an installed tarball: by its script tag, and bundled by Vite.

import assert from "node:assert/strict";
import { writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import * as vite from "vite";
import { frames, open, until } from "../page/kit.mjs";
import { installPacked, openUrl, read } from "./kit.mjs";

const { folder } = installPacked();
const examples = join(folder, "node_modules/carom/examples");
const status = (page) => page.locator("#status").textContent();
const [MIDDLE, SMALL] = [[250, 300], { viewport: { width: 500, height: 600 } }];

const PLAYS = {
  async fruit(page) {
    // Of four fruits of three kinds, two are alike.
    for (let drop = 0; drop < 40 && (await status(page)) === "0"; drop++) {
      await page.mouse.click(...MIDDLE);
      await frames(page, 15, 20);
    }
    assert.ok(Number(await status(page)) > 0);
  },

  async plinko(page) {
    for (const x of [100, 180, 250, 320, 400]) await page.mouse.click(x, 200);
    await frames(page, 200, 20);
    assert.ok(Number(await status(page)) > 0);
  },

  async tags(page) {
    await page.getByRole("button").click();
    await frames(page, 100, 20);
    const tops = await page
      .getByRole("link")
      .evaluateAll((links) => links.map((link) => link.getBoundingClientRect().y));
    assert.ok(tops.length === 13 && tops.every((top) => top > 250 && top < 600), `${tops}`);
    await page.getByRole("link", { name: "Orbits" }).press("Enter");
    assert.match(page.url(), /#orbits$/);
  },

  async breakout(page) {
    await page.mouse.click(...MIDDLE);
    await frames(page, 30, 20);
    assert.match(await status(page), /^●●● [1-9]/);
    for (let turn = 0; turn < 60 && (await status(page)) !== "Game over"; turn++) {
      await page.keyboard.press("Space");
      await frames(page, 30, 20);
    }
    assert.equal(await status(page), "Game over");
  },

  async slingshot(page) {
    await frames(page, 40, 20);
    assert.equal(await status(page), "🎃🎃🎃");
    for (let shot = 0; shot < 12 && (await status(page)).startsWith("🎃"); shot++) {
      await page.mouse.move(...MIDDLE);
      await page.mouse.down();
      await page.mouse.move(MIDDLE[0] - 100, MIDDLE[1] + 35 + 5 * shot);
      await page.mouse.up();
      await frames(page, 60, 20);
    }
    assert.match(await status(page), /^Done in/);
  },
};

/** Does to an example what its first comment says. */
function forBundler(html) {
  return html.replace(/<script src=.*\n/, "").replace(/const .* = Carom; \/\/ With a bundler: /, "");
}

for (const name of Object.keys(PLAYS))
  writeFileSync(join(folder, `${name}.html`), forBundler(read(examples, `${name}.html`)));
const server = await (
  await vite.createServer({ root: folder, logLevel: "error", server: { host: "127.0.0.1" } })
).listen();
after(() => server.close());

/** Runs in the page: the same chances at every run. */
function seedChance() {
  let state = 1;
  Math.random = () => {
    state = (48_271 * state) % 2_147_483_647;
    return state / 2_147_483_647;
  };
}

for (const [name, play] of Object.entries(PLAYS)) {
  test(`${name} is under 100 lines`, () => assert.ok(read(examples, `${name}.html`).split("\n").length <= 100));

  const ways = {
    "a script tag": pathToFileURL(join(examples, `${name}.html`)).href,
    Vite: `${server.resolvedUrls.local[0]}${name}.html`,
  };
  for (const [way, url] of Object.entries(ways)) {
    test(`${name} plays from ${way}`, async (t) => {
      const page = await openUrl(t, url, { ...SMALL, before: seedChance });
      await until(page, () => document.querySelector("canvas"));
      await frames(page, 2);
      await play(page);
      assert.deepEqual(
        page.errors.filter((error) => !error.includes("404")),
        [],
      );
    });
  }
}

test("the sandbox links to every example", async (t) => {
  const page = await open(t);
  await page.getByRole("button", { name: "More" }).click();
  await page.goto(await page.getByRole("link", { name: /examples/i }).evaluate(({ href }) => href));
  const links = await page.getByRole("link").evaluateAll((links) => links.map(({ href }) => href));
  assert.deepEqual(
    links.map((link) => link.match(/(\w+)\.html$/)[1]),
    Object.keys(PLAYS),
  );
  await page.goto(links[0]);
  await until(page, () => document.querySelector("canvas"));
});
