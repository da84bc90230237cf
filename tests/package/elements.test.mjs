// Elements as bodies, and the tag's properties.

import assert from "node:assert/strict";
import { test } from "node:test";
import { assertNear, frames, until } from "../page/kit.mjs";
import { mountOnHost, openHost, RED_BALL } from "./kit.mjs";

const LINKS = '<a class="tag" id="one" href="#one">One</a><a class="tag" id="two" href="#two">Two</a>';
const CSS = `.tag { display: block; width: 100px; height: 40px; border-radius: 10px; margin-left: 50px }
  #two { border-radius: 50px; margin-left: 250px }`;
const PIT = { balls: [], gravity: [0, -9], bounds: { min: [0, 0], max: [4, 3] } };

async function openHeap(t, options) {
  const page = await openHost(t, { body: `<div id="host">${LINKS}</div>`, css: CSS });
  page.before = await page.evaluate(() => {
    one.style.color = "red";
    return host.outerHTML;
  });
  await mountOnHost(page, { elements: ".tag", ...options }, PIT);
  return page;
}

const boxOf = async (page, selector) => Object.values(await page.locator(selector).boundingBox());
const bodyOf = (page, id) => page.evaluate((id) => view.world.body(view.thingOf(window[id]).body), id);

test("an element starts where it stands, as a body of its size and corners, and follows that", async (t) => {
  const page = await openHeap(t);
  assertNear(await boxOf(page, "#one"), [50, 0, 100, 40], 0.01);
  const [one, two] = [await bodyOf(page, "one"), await bodyOf(page, "two")];
  assertNear([...one.position, ...one.shapes[0].box, one.shapes[0].round], [1, 2.8, 0.8, 0.2, 0.1], 1e-9);
  assertNear([...two.shapes[0].segment.flat(), two.shapes[0].round], [-0.3, 0, 0.3, 0, 0.2], 1e-9);
  await frames(page, 240);
  assertNear(await boxOf(page, "#one"), [50, 260, 100, 40], 0.5);
  assert.equal(await page.evaluate(() => rig.requests.size), 0);
  await page.evaluate(() =>
    view.world.setBody(view.thingOf(one).body, { angle: Math.PI / 2, position: [2, 1], pinned: true }),
  );
  await frames(page, 3);
  assertNear(await boxOf(page, "#one"), [180, 150, 40, 100], 0.1);
});

test("it is still a link: a click follows it, a drag does not, and it takes the focus", async (t) => {
  const page = await openHeap(t);
  await frames(page, 240);
  await page.mouse.move(100, 280);
  await page.mouse.down();
  await page.mouse.move(150, 100, { steps: 4 });
  await frames(page, 60);
  assertNear((await bodyOf(page, "one")).position, [1.5, 2], 0.05);
  await page.mouse.up();
  assert.equal(await page.evaluate(() => location.hash), "");
  await page.keyboard.press("Tab");
  assert.equal(await page.evaluate(() => document.activeElement.className), "tag");
  await page.mouse.click(300, 280);
  assert.equal(await page.evaluate(() => location.hash), "#two");
  assert.equal(await page.getByRole("link", { name: "One" }).count(), 1);
});

test("elements that come, go or resize are followed, even at rest", async (t) => {
  const page = await openHeap(t);
  await frames(page, 240);
  await page.evaluate(() => {
    window.removed = one;
    one.remove();
    two.style.height = "100px";
    host.append(Object.assign(document.createElement("b"), { className: "tag", id: "three" }));
  });
  await until(page, () => view.thingOf(three));
  await frames(page, 240);
  assertNear((await bodyOf(page, "two")).shapes[0].circle, 0.5, 1e-9);
  assertNear(
    [await boxOf(page, "#three"), (await boxOf(page, "#two")).slice(1, 2)].flat(),
    [50, 260, 100, 40, 200],
    0.5,
  );
  assert.deepEqual(await page.evaluate(() => [view.world.bodyIds().length, removed.style.cssText]), [2, "color: red;"]);
});

test("destroy() leaves the page as it was, and a new scene starts the elements again", async (t) => {
  const page = await openHeap(t);
  await frames(page, 60);
  await page.evaluate((pit) => view.load({ ...scene, ...pit }), PIT);
  assertNear(await boxOf(page, "#one"), [50, 0, 100, 40], 0.01);
  await frames(page, 60);
  await page.evaluate(() => view.destroy());
  assert.equal(await page.evaluate(() => host.outerHTML), page.before);
});

test("a wrong selector or body is refused, and leaves the page as it was", async (t) => {
  const page = await openHost(t, { body: `<div id="host">${LINKS}</div>`, css: CSS });
  const before = await page.evaluate(() => host.outerHTML);
  await assert.rejects(mountOnHost(page, { elements: "..tag" }), /elements: "..tag" is not a valid selector/);
  await assert.rejects(mountOnHost(page, { elements: ".tag", elementBody: { mass: -1 } }), /elementBody: body.mass/);
  assert.equal(await page.evaluate(() => host.outerHTML), before);
});

test("the tag needs no scene to drop the elements inside it", async (t) => {
  const page = await openHost(t, { body: `<carom-scene id="host" elements=".tag">${LINKS}</carom-scene>`, css: CSS });
  await until(page, () => host.view);
  await frames(page, 240);
  assertNear(await boxOf(page, "#one"), [50, 260, 100, 40], 0.5);
});

test("the tag's properties reflect its attributes, and a scene may be one", async (t) => {
  const page = await openHost(t, { body: '<p id="spot"></p>' });
  const seen = await page.evaluate(async (scene) => {
    const tag = Object.assign(document.createElement("carom-scene"), { scene, paused: true, background: "red" });
    spot.append(tag);
    await new Promise((resolve) => tag.addEventListener("load", resolve));
    const first = [tag.getAttributeNames(), tag.view.playing, tag.view.world.count];
    tag.paused = false;
    const { playing } = tag.view;
    tag.setAttribute("emoji", "❄️");
    tag.background = "";
    return [first, playing, tag.emoji, tag.walls, tag.getAttributeNames()];
  }, RED_BALL);
  assert.deepEqual(seen, [[["paused", "background"], false, 1], true, "❄️", false, ["emoji"]]);
});
