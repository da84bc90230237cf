import assert from "node:assert/strict";
import { test } from "node:test";
import { build } from "esbuild";
import { SOURCES } from "../../scripts/compile.mjs";
import { assertColor, assertNear, frames, RED, until, visit } from "./kit.mjs";

const library = { entryPoints: ["lib/index.ts"], globalName: "lib" };
const { outputFiles } = await build({ ...SOURCES, ...library, write: false });

/** A blue page that scrolls, with `lib` and an empty `#host` at its top left. */
async function host(t) {
  const page = await visit(t, { url: "about:blank" });
  await page.setContent(`<body style="margin: 0; height: 4000px; background: blue">
    <div id="host" style="width: 400px; height: 300px"></div>`);
  await page.addScriptTag({ content: outputFiles[0].text });
  await page.evaluate(() => {
    window.scene = { version: 1, balls: [{ position: [0, 0], radius: 1, color: "#ff0000" }] };
  });
  return page;
}

test("a mounted scene shows the page behind it, leaves it the wheel, and stops when scrolled away", async (t) => {
  const page = await host(t);
  await page.evaluate(async () => Object.assign(window, { view: await lib.mount(host, scene) }) && null);
  await frames(page, 2);
  await assertColor(page, [200, 150], RED);
  await assertColor(page, [20, 20], [0, 0, 255]);
  await page.mouse.move(20, 20);
  await page.mouse.wheel(0, 1000);
  await until(page, () => scrollY > 300 && rig.requests.size === 0);
  await page.evaluate(() => scrollTo(0, 0));
  await until(page, () => rig.requests.size === 1);
});

test("destroy frees every listener, observer, frame and context", async (t) => {
  const page = await host(t);
  const left = await page.evaluate(async () => {
    let listeners = 0;
    const observers = new Set();
    function spy(type, name, note) {
      const original = type.prototype[name];
      type.prototype[name] = function (...args) {
        note(this);
        return original.apply(this, args);
      };
    }
    spy(EventTarget, "addEventListener", () => listeners++);
    spy(EventTarget, "removeEventListener", () => listeners--);
    for (const type of [ResizeObserver, IntersectionObserver]) {
      spy(type, "observe", (observer) => observers.add(observer));
      spy(type, "disconnect", (observer) => observers.delete(observer));
    }
    const view = await lib.mount(host, scene, { keys: "page", pointer: { zoom: true } });
    const [gl, used] = [view.canvas.getContext("webgl2"), listeners > 0 && observers.size > 0];
    view.destroy();
    view.destroy();
    return [used, listeners, observers.size, rig.requests.size, gl.isContextLost(), host.children.length];
  });
  assert.deepEqual(left, [true, 0, 0, 0, true, 0]);
});

test("a wrong scene is refused by name and leaves nothing behind", async (t) => {
  const page = await host(t);
  await assert.rejects(
    page.evaluate(() => lib.mount(host, { version: 1, gravty: [0, 1] })),
    /gravty/,
  );
  assert.equal(await page.locator("canvas").count(), 0);
});

test("a colour is read in any space, under forced colours, and through a transition", async (t) => {
  const page = await host(t);
  await page.emulateMedia({ forcedColors: "active" });
  await page.addStyleTag({ content: "* { transition: all 10s }" });
  const pixel = await page.evaluate(async () => {
    const view = await lib.mount(host, scene, { background: "oklch(86.644% 0.29483 142.495)", webgl: false });
    return [...view.canvas.getContext("2d").getImageData(5, 5, 1, 1).data];
  });
  assertNear(pixel, [0, 255, 0, 255], 1);
});
