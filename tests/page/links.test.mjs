// Whoever opens a link sees what its sender saw.

import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { test } from "node:test";
import { transform } from "esbuild";
import { linkFragment } from "../gallery/link-kit.mjs";
import { assertColor, assertNear, button, frames, open, PAGE, PHONE, play, RED, saved, time, until } from "./kit.mjs";
import { bitsAfter, CLIPBOARD, choose, copy, downloadBy, fixture, keys, PAUSED, reload, told } from "./work-kit.mjs";

const BALL = { position: [0, 0], radius: 0.1, color: "#ff0000" };
const FOUR_METRES = { min: [-2, -2], max: [2, 2] };
const openScene = (t, id) => open(t, { url: `${PAGE}#scene=${id}`, ...CLIPBOARD, ...PAUSED });
const step = (page, steps) => page.evaluate((steps) => carom.world.step(steps), steps);

async function linkOf(page, remark) {
  if (await button(page, "Copy link").isHidden()) await button(page, "Share").click();
  await frames(page);
  return copy(page, "Copy link", remark);
}

async function receive(t, url, screen = {}) {
  const page = await open(t, { url, ...screen, ...CLIPBOARD, ...PAUSED });
  await frames(page);
  return page;
}

for (const id of ["snow", "galton-board"]) {
  test(`${id}, unchanged, gives a short link to this very moment, and so does its recipient`, async (t) => {
    const sender = await openScene(t, id);
    await step(sender, 90);
    const url = await linkOf(sender);
    assert.ok(url.length < 700, `${url.length} characters`);
    const receiver = await receive(t, url, PHONE);
    assert.equal(await linkOf(receiver), url);
    assert.equal(await bitsAfter(receiver, 60), await bitsAfter(sender, 60));
  });
}

test("the opening scene, played, gives short links to this moment and to the run that Reset gives", async (t) => {
  const sender = await open(t, CLIPBOARD);
  await until(sender, () => document.getElementById("stage").height === 715);
  await play(sender, 30);
  await sender.evaluate(() => carom.pause());
  for (const moment of ["This moment", "The start"]) {
    if (moment === "The start") await sender.getByLabel(moment).check();
    const url = await linkOf(sender);
    assert.ok(url.length < 700);
    if (moment === "The start") await button(sender, "Reset").click();
    assert.equal(await bitsAfter(await receive(t, url), 60), await bitsAfter(sender, 60), moment);
  }
});

test("a scene as it is written has its own address, and a moment out of reach says what it gives", async (t) => {
  const sender = await openScene(t, "two-galaxies");
  assert.equal(await linkOf(sender), `${PAGE}#scene=two-galaxies`);
  await step(sender, 3);
  // Every step now seems to take a second.
  await sender.evaluate(() => {
    let now = Date.now();
    Date.now = () => (now += 1000);
  });
  const url = await linkOf(sender, "opens the scene from its start");
  assert.ok(url.length < 700);
  assert.equal(await time(await receive(t, url)), 0);
});

test("a link carries the zoom and the pan, and the sender's scene stays as it was", async (t) => {
  const sender = await open(t, { scene: { balls: [BALL], view: FOUR_METRES }, ...CLIPBOARD });
  await keys(sender, "+", "+", "+", "Shift+ArrowLeft", "Shift+ArrowLeft", "Shift+ArrowUp");
  const before = await saved(sender);
  const receiver = await receive(t, await linkOf(sender));
  const { width, height } = await receiver.locator("#stage").boundingBox();
  const radius = 0.1 * (height / 4) * 1.25 ** 3;
  for (const side of [-0.8, 0.8]) await assertColor(receiver, [width / 2 + 120, height / 2 + 60 + side * radius], RED);
  assert.deepEqual(await saved(sender), before);
});

test("a link carries the followed ball and the speed, and a file has them in its view", async (t) => {
  const scene = { balls: [{ ...BALL, velocity: [5, 0] }], view: FOUR_METRES };
  const sender = await open(t, { scene, ...CLIPBOARD });
  await keys(sender, "f", "]");
  const receiver = await receive(t, await linkOf(sender));
  assert.equal(await receiver.getByLabel("Speed", { exact: true }).first().inputValue(), "2");
  await play(receiver, 60);
  assertNear(await time(receiver), 2, 1 / 30);
  const { width, height } = await receiver.locator("#stage").boundingBox();
  await assertColor(receiver, [width / 2, height / 2 + 8], RED);
  const { view } = JSON.parse((await downloadBy(sender, "Save file")).bytes);
  assert.deepEqual([view.follow, view.speed], [0, 2]);
});

test("a link to a changed scene carries its counter and its starts", async (t) => {
  const sender = await openScene(t, "counting-pi&start=100to1");
  await sender.evaluate(() => carom.world.addWall({ from: [0, 3], to: [1, 3] }));
  await step(sender, 1200);
  const receiver = await receive(t, await linkOf(sender));
  assert.equal((await saved(receiver)).walls.length, 2);
  assert.ok(await receiver.getByText("31 impacts").isVisible());
  assert.ok(await receiver.getByLabel("100 to 1").isChecked());
  await receiver.getByLabel("1,000,000 to 1").check();
  const { balls, walls } = await saved(receiver);
  assert.deepEqual([balls[1].mass, walls.length, await time(receiver)], [1e6, 1, 0]);
});

test("a link carries the starts of a file", async (t) => {
  const sender = await open(t, { ...CLIPBOARD, ...PAUSED });
  const starts = [{ name: "Swollen", patch: { balls: { 0: { radius: 2 } } } }];
  await choose(sender, "scene.json", JSON.stringify({ version: 1, balls: [BALL], starts }));
  await until(sender, () => carom.world.count === 1);
  const receiver = await receive(t, await linkOf(sender));
  await receiver.getByLabel("Swollen").check();
  assert.equal((await saved(receiver)).balls[0].radius, 2);
});

test("the recipient sees the note once, as text, whatever the lab shows", async (t) => {
  const note = "<b>Mind</b> the gap";
  const shown = (page) => page.getByText(note).filter({ visible: true });
  for (const lab of [{ grid: true }, { open: true, tab: "export", folded: ["note"] }, { open: true, tab: "trials" }]) {
    const sender = await open(t, { scene: { balls: [BALL], note, lab }, ...CLIPBOARD });
    const receiver = await receive(t, await linkOf(sender));
    await shown(receiver).waitFor();
    assert.equal(await receiver.locator(".caption .note").textContent(), lab.tab === "export" ? "" : note);
    await button(receiver, "World").click();
    assert.equal(await receiver.locator(".caption .note").innerText(), note);
  }
});

test("a stored link that counts steps still opens, in a box of its window's shape and the scene's area", async (t) => {
  const { name, bounds, view, time } = await saved(await receive(t, PAGE + fixture("format-1.replay.link").trim()));
  assert.deepEqual([name, view.trails], ["Snow", true]);
  assertNear([...bounds.max, time], [18, 8, 1], 1e-9);
});

test("a received moment survives a reload", async (t) => {
  const sender = await openScene(t, "snow");
  await step(sender, 30);
  const receiver = await receive(t, await linkOf(sender));
  await reload(receiver);
  assert.equal(await bitsAfter(receiver, 10), await bitsAfter(sender, 10));
});

test("sharing a running pile leaves the sender's run as it was, and the recipient's is the same", async (t) => {
  const bounds = { min: [0, 0], max: [3, 3] };
  const fills = [{ scatter: { ...bounds, count: 60 }, ball: { radius: [0.1, 0.15], restitution: 0.2 } }];
  const scene = { gravity: [0, -10], bounds, fills };
  const [sender, unshared] = [await open(t, { scene, ...CLIPBOARD }), await open(t, { scene })];
  for (const page of [sender, unshared]) await step(page, 70);
  const receiver = await receive(t, await linkOf(sender), PHONE);
  const expected = await bitsAfter(unshared, 60);
  assert.equal(await bitsAfter(sender, 60), expected);
  await reload(receiver);
  assert.equal(await bitsAfter(receiver, 60), expected);
  await button(receiver, "Reset").click();
  assert.equal(await bitsAfter(receiver, 60), expected);
});

test("a link whose first line is wrong is refused, and one that asks for endless steps is cut short", async (t) => {
  const page = await open(t, { scene: { balls: [BALL] } });
  const go = async (preface) => page.goto(PAGE + (await linkFragment(`with ${JSON.stringify(preface)}\n`)));
  const replay = { rooms: [], steps: 1, about: {} };
  for (const [preface, cause] of [
    [{ gallery: "nowhere", replay }, "no such scene"],
    [{ gallery: "ship", speed: -1 }, "speed is out of range"],
    [{ gallery: "ship", replay: { ...replay, steps: 0.5 } }, "not a whole number"],
    [{ gallery: "snow", replay: { ...replay, rooms: [[1e9, "1"]] } }, "size is out of range"],
    [{ gallery: "ship", start: "Nowhere", replay }, "none is named"],
    [{ origin: '{"starts"' }, "ends too soon"],
  ]) {
    await go(preface);
    await told(page, cause);
    assert.equal((await saved(page)).balls[0].color, BALL.color);
  }
  await page.evaluate(() => {
    let now = Date.now();
    Date.now = () => (now += 100);
  });
  await go({ gallery: "ship", replay: { ...replay, steps: 1e15 } });
  await told(page, "too long to reach");
});

test("the remark says who can open a link, and when Discord would cut it", async (t) => {
  const fills = [{ scatter: { min: [0, 0], max: [9, 9], count: 60 }, ball: { radius: 0.1, speed: [0, 1] } }];
  await linkOf(
    await open(t, { scene: { fills }, ...CLIPBOARD }),
    /only on this computer.*Discord cuts a message at 2,000/,
  );

  const source = readFileSync(new URL("../../www/src/share/audience.ts", import.meta.url), "utf8");
  const { code } = await transform(source, { loader: "ts" });
  const { audienceOf } = await import(`data:text/javascript,${encodeURIComponent(code)}`);
  const audience = (host) => audienceOf(new URL(`http://${host}/`));
  for (const host of ["localhost:8000", "127.0.0.1", "[::1]"]) assert.match(audience(host), /this computer/);
  for (const host of ["192.168.1.4", "10.0.0.2", "172.20.0.1", "[fd00::1]", "laptop", "laptop.local"]) {
    assert.match(audience(host), /this network/);
  }
  for (const host of ["example.org", "localhost.example.org", "172.32.0.1"]) assert.equal(audience(host), undefined);
});

test("Copy link asks for the clipboard within the click, as Safari demands", async (t) => {
  const before = () => {
    const { clipboard } = navigator;
    for (const name of ["write", "writeText"]) {
      const write = clipboard[name].bind(clipboard);
      clipboard[name] = (data) => (window.event?.type === "click" ? write(data) : Promise.reject(new Error("late")));
    }
  };
  assert.match(await linkOf(await open(t, { scene: { balls: [BALL] }, before, ...CLIPBOARD })), /#v1n\d+z/);
});

test("a browser with no ClipboardItem still copies", async (t) => {
  const before = () => delete window.ClipboardItem;
  assert.match(await linkOf(await open(t, { scene: { balls: [BALL] }, before, ...CLIPBOARD })), /#v1n\d+z/);
});
