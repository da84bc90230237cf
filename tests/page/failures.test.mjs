import assert from "node:assert/strict";
import { copyFile, mkdtemp, rm } from "node:fs/promises";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { frames, PAGE, until, visit } from "./kit.mjs";

const message = (page) => page.getByRole("alert").innerText();

test("an unbuilt checkout says how to build it", async (t) => {
  const folder = await mkdtemp(join(tmpdir(), "carom-"));
  t.after(() => rm(folder, { recursive: true }));
  await copyFile(new URL(PAGE), join(folder, "index.html"));
  const page = await visit(t, { url: pathToFileURL(join(folder, "index.html")).href });
  assert.match(await message(page), /not been built.*npm start/s);
});

test("a browser without SIMD, or without WebAssembly, is told what it lacks", async (t) => {
  for (const before of [() => Object.assign(WebAssembly, { validate: () => false }), () => delete window.WebAssembly]) {
    assert.match(await message(await visit(t, { before })), /WebAssembly SIMD/);
  }
});

test("a panic stops the loop and says so", async (t) => {
  const page = await visit(t);
  await until(page, () => window.carom);
  // Calling back in from the middle of a frame is a real panic.
  await page.evaluate(() => {
    WebGL2RenderingContext.prototype.clear = () => carom.pause();
  });
  const logged = page.waitForEvent("console", (line) => line.text().includes("panicked"));
  await assert.rejects(frames(page), /unreachable/);
  await logged;
  assert.match(await message(page), /Carom has stopped.*panicked/s);
  await frames(page, 2);
  assert.equal(await page.evaluate(() => rig.requests.size), 0);
});
