import assert from "node:assert/strict";
import { test } from "node:test";
import { buildSync } from "esbuild";
import { root } from "../../scripts/shell.mjs";
import { assertColor, device, frames, PHONE, RED, until } from "../page/kit.mjs";
import { mountOnHost, openHost, openSite, RED_BALL, read } from "./kit.mjs";

const tag = (scene, attributes = "") => `<carom-scene ${attributes}>${JSON.stringify(scene)}</carom-scene>`;
const loaded = (page, count) =>
  until(
    page,
    (count) => [...document.querySelectorAll("carom-scene")].filter((tag) => tag.view).length === count,
    count,
  );

test("twenty on one page all draw, and a bad one among them stops no other", async (t) => {
  const body = tag(RED_BALL).repeat(20) + tag({ version: 1, gravty: [0, 1] }) + tag(RED_BALL, 'src="gone.json"');
  const page = await openHost(t, { body, css: "carom-scene { float: left; width: 60px; height: 45px }" });
  await loaded(page, 20);
  await frames(page, 3);
  for (let index = 0; index < 20; index++) await assertColor(page, [60 * index + 29, 22], RED);
  const complaints = page.errors.filter((error) => error.startsWith("<carom-scene>")).sort();
  assert.match(complaints.join(), /could not fetch gone.json: status 404,.*did you mean `gravity`/);
});

test("the tag follows its attributes, tells of impacts, and lets go when it leaves the page", async (t) => {
  const files = {
    "hit.json": JSON.stringify({ ...RED_BALL, gravity: [0, -9], walls: [{ from: [0, 0], to: [4, 0] }] }),
  };
  const page = await openHost(t, { body: tag(RED_BALL, 'id="host" paused impacts'), files });
  await loaded(page, 1);
  const seen = await page.evaluate(async () => {
    const [element, first] = [host, host.view];
    const next = (type) => new Promise((resolve) => element.addEventListener(type, resolve));
    const playing = [first.playing, element.toggleAttribute("paused") || first.playing];
    element.setAttribute("src", "gone.json");
    element.setAttribute("src", "hit.json");
    await next("load");
    const impacts = next("impacts");
    rig.run(40, 60);
    const { struck } = (await impacts).detail[0];
    const canvases = element.shadowRoot.querySelectorAll("canvas").length;
    element.remove();
    return [playing, first.canvas.isConnected, struck, canvases, element.view, rig.requests.size];
  });
  assert.deepEqual(seen, [[false, true], false, { wall: 0 }, 1, undefined, 0]);
});

test("the sandbox's snippet runs, and no text in the scene can end its tag", async (t) => {
  const [{ text }] = buildSync({ absWorkingDir: root, entryPoints: ["lib/snippet.ts"], write: false }).outputFiles;
  const { embedSnippet } = await import(`data:text/javascript,${encodeURIComponent(text)}`);
  const name = "</script></carom-scene><p>&lt; <!-- <script> é";
  const page = await openSite(t, {
    "index.html": embedSnippet(JSON.stringify({ ...RED_BALL, name })),
    "carom.global.js": read(root, "dist/carom.global.js"),
  });
  await loaded(page, 1);
  assert.equal(await page.evaluate(() => document.querySelector("carom-scene").view.world.about().name), name);
  assert.deepEqual([await page.locator("p").count(), page.errors], [0, []]);
});

test("keys and fingers still scroll the page", async (t) => {
  const page = await openHost(t, PHONE);
  await mountOnHost(page, { pointer: { add: true, carry: true }, paused: true });
  const { touch } = await device(page);
  // On a busy machine the browser can drop a swipe, or the first moves of one. A view that stole it would do so always.
  const scrolled = () => page.evaluate(() => scrollY > 50);
  for (let swipe = 0; swipe < 10 && !(await scrolled()); swipe++) {
    await touch("Start", [200, 170]);
    for (const y of [150, 130, 110, 90, 70, 50]) {
      await touch("Move", [200, y]);
      await page.waitForTimeout(30);
    }
    await page.waitForTimeout(200);
    await touch("Cancel");
  }
  await until(page, () => scrollY > 50);
  await page.evaluate(() => view.canvas.focus());
  const before = await page.evaluate(() => scrollY);
  await page.keyboard.press("ArrowDown");
  await until(page, (before) => scrollY > before, before);
});

test("a hidden page asks for no frames", async (t) => {
  const page = await openHost(t);
  await mountOnHost(page);
  const requests = await page.evaluate(() =>
    [true, false].map((hidden) => {
      Object.defineProperty(document, "hidden", { value: hidden, configurable: true });
      document.dispatchEvent(new Event("visibilitychange"));
      return rig.requests.size;
    }),
  );
  assert.deepEqual(requests, [0, 1]);
});

test("it stands still, and shows, while the user asks for reduced motion", async (t) => {
  const page = await openHost(t, { reducedMotion: "reduce" });
  await mountOnHost(page);
  await frames(page, 5);
  assert.deepEqual(await page.evaluate(() => [view.world.time, rig.requests.size]), [0, 0]);
  await assertColor(page, [200, 150], RED);
  await page.emulateMedia({ reducedMotion: "no-preference" });
  await until(page, () => view.playing);
  await page.emulateMedia({ reducedMotion: "reduce" });
  await until(page, () => !view.playing);
});

test("mounting and destroying 500 times, two at once, leaks no memory, listener or context", async (t) => {
  const before = () => {
    const { instantiate } = WebAssembly;
    WebAssembly.instantiate = async (...args) => (window.engine = await instantiate(...args));
  };
  const page = await openHost(t, { before, css: "#host { width: 40px; height: 30px }" });
  const session = await page.context().newCDPSession(page);
  async function churn(pairs) {
    const engine = await page.evaluate(async (pairs) => {
      const crowd = { ...scene, fills: [{ grid: { columns: 20, rows: 10, spacing: 1 }, ball: { radius: 0.1 } }] };
      let contexts = 0;
      for (let pair = 0; pair < pairs; pair++) {
        // Software WebGL takes long to start, so most pairs go without.
        const options = { webgl: pair % 25 === 0, walls: true, obstacles: "p", onImpacts() {} };
        const views = await Promise.all([0, 1].map(() => Carom.mount(host, crowd, options)));
        rig.run(2, 60);
        for (const view of views) view.destroy();
        contexts += views.filter(({ canvas }) => canvas.getContext("webgl2")?.isContextLost() === false).length;
      }
      const { memory, __wbindgen_externrefs: values } = window.engine.instance.exports;
      return { bytes: memory.buffer.byteLength, values: values.length, contexts, frames: rig.requests.size };
    }, pairs);
    for (let pass = 0; pass < 2; pass++) await session.send("HeapProfiler.collectGarbage");
    return { ...engine, ...(await session.send("Memory.getDOMCounters")) };
  }
  const warm = await churn(10);
  assert.deepEqual(await churn(250), { ...warm, contexts: 0, frames: 0 });
  assert.deepEqual(page.errors, []);
});
