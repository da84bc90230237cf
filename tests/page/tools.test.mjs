import assert from "node:assert/strict";
import { test } from "node:test";
import {
  assertAccessible,
  assertColor,
  assertNear,
  button,
  count,
  frames,
  LAPTOP,
  METRES,
  open,
  PHONE,
  pixelOf,
  play,
  saved,
  time,
} from "./kit.mjs";

const SCENE = {
  ...METRES,
  gravity: [0, -10],
  bounds: { min: [0, 0], max: [13.66, 7.15] },
  balls: [5, 8].map((x) => ({ position: [x, 2], radius: 0.5 })),
};

const text = (page) => page.evaluate(() => carom.world.save());
const radio = (page, name) => page.getByRole("radio", { name, exact: true });

async function keys(page, ...names) {
  for (const name of names) await page.keyboard.press(name);
  await frames(page);
}

/** Drags through places given as x, y, x, y… in metres, with a few frames at each. */
async function stroke(page, ...places) {
  for (let at = 0; at < places.length; at += 2) {
    await page.mouse.move(...pixelOf(places.slice(at, at + 2)));
    if (at === 0) await page.mouse.down();
    await frames(page, 3);
  }
  await page.mouse.up();
}

/** The slider has a notch for each step. */
async function rewind(page, steps) {
  await frames(page);
  await page.getByRole("slider", { name: "Timeline" }).fill(String(steps));
  await frames(page);
}

/** Each makes one edit, and says what it must leave in the scene. */
const EDITS = [
  {
    tool: "Ball",
    options: ["Large", "Clay"],
    path: [11, 5],
    check: ({ balls }) =>
      assertNear([...balls[2].position, balls[2].radius, balls[2].restitution], [11, 5, 0.4, 0], 1e-9),
  },
  { tool: "Grab", path: [5, 2, 5, 4], check: ({ balls }) => assertNear(balls[0].position, [5, 4], 1e-9) },
  {
    tool: "Wall",
    path: [9, 4, 12, 3],
    check: ({ walls }) => assertNear([...walls[0].from, ...walls[0].to], [9, 4, 12, 3], 1e-9),
  },
  {
    tool: "Wall",
    options: ["Freehand"],
    path: [1, 2, 2, 1, 3, 1, 4, 2],
    check: ({ walls }) => assert.equal(walls.length, 4),
  },
  {
    group: "Joints",
    tool: "Spring",
    path: [5, 4, 8, 2],
    check: ({ springs }) => assertNear(springs[0].length, Math.hypot(3, 2), 1e-9),
  },
  {
    group: "Joints",
    tool: "Rod",
    path: [7, 6, 9, 6],
    check: ({ rods }) => assertNear([rods[0].a, rods[0].b, rods[0].length], [3, 4, 2], 1e-9),
  },
  { tool: "Pin", path: [5, 4], check: ({ balls }) => assert.ok(balls[0].pinned) },
  {
    tool: "Emitter",
    options: ["Small"],
    path: [12, 6, 11, 6],
    check: ({ emitters: [{ position, ball }] }) => assertNear([...position, ball.speed], [12, 6, 4], 1e-9),
  },
  { tool: "Eraser", path: [2.5, 1.5, 2.5, 0.5], check: ({ walls }) => assert.equal(walls.length, 3) },
];

/** Returns the scene's text before the first edit and after each. */
async function build(page) {
  const texts = [await text(page)];
  for (const { tool, group, options = [], path, check } of EDITS) {
    if (group) await button(page, group).click();
    await button(page, tool).click();
    for (const option of options) await radio(page, option).check();
    await stroke(page, ...path);
    check(await saved(page));
    texts.push(await text(page));
  }
  return texts;
}

test("each tool makes its edit, and undo and redo pass through the same bits", async (t) => {
  const page = await open(t, { scene: SCENE });
  const texts = await build(page);
  for (const expected of texts.slice(0, -1).reverse()) {
    await keys(page, "Control+z");
    assert.equal(await text(page), expected);
  }
  assert.ok(await button(page, "Undo").isDisabled());
  for (const expected of texts.slice(1)) {
    await button(page, "Redo").click();
    assert.equal(await text(page), expected);
  }
});

test("the timeline returns to the same bits, through the brush and the console's edits and steps", async (t) => {
  const page = await open(t, { scene: SCENE });
  await build(page);
  const moments = [];
  const note = async () => moments.push([Math.round(60 * (await time(page))), await text(page)]);
  await note();
  await play(page, 40);
  await keys(page, "8");
  await stroke(page, 8, 3, 9, 3, 10, 4);
  await frames(page, 5);
  await note();
  await frames(page, 20);
  await page.evaluate(() => {
    carom.world.addBall({ position: [6, 6], radius: 0.3 });
    carom.world.step(7);
    carom.world.setSettings({ gravity: [2, -5] });
  });
  await note();
  await frames(page, 50);
  await note();
  for (const index of [1, 0, 3, 2]) {
    await rewind(page, moments[index][0]);
    assert.equal(await text(page), moments[index][1]);
  }
  await keys(page, ",");
  assertNear(await time(page), (moments[2][0] - 1) / 60, 1e-9);
  await keys(page, ".");
  assert.equal(await text(page), moments[2][1]);

  await rewind(page, 10);
  await play(page, 1);
  assert.equal(await page.getByRole("slider", { name: "Timeline" }).getAttribute("max"), "11");
});

test("a scene built with every tool, then rewound, goes on from its link to the same bits", async (t) => {
  const sender = await open(t, { scene: SCENE, permissions: ["clipboard-read", "clipboard-write"] });
  await build(sender);
  await play(sender, 10);
  await keys(sender, "8");
  await stroke(sender, 8, 3, 9, 3, 10, 4);
  await frames(sender, 60);
  // To a moment at which the brush was down.
  await rewind(sender, 15);
  await button(sender, "Share").click();
  await button(sender, "Copy link").click();
  const receiver = await open(t, { url: await sender.locator(".copied").inputValue(), reducedMotion: "reduce" });
  for (const page of [sender, receiver]) await page.evaluate(() => carom.world.step(120));
  const [sent, received] = [await saved(sender), await saved(receiver)];
  assert.deepEqual({ ...received, view: sent.view }, sent);
  assertNear(received.time, 135 / 60, 1e-12);
});

test("a drag of a slider, a switch and Clear are each one step for undo", async (t) => {
  const page = await open(t, { scene: SCENE });
  await keys(page, "w");
  const { x, y, width, height } = await page.getByRole("slider", { name: "Bounce" }).boundingBox();
  const texts = [await text(page)];
  await page.mouse.move(x + width / 2, y + height / 2);
  await page.mouse.down();
  await page.mouse.move(x + 20, y + height / 2, { steps: 5 });
  await page.mouse.up();
  for (const control of [page.getByRole("switch", { name: "Attraction" }), button(page, "Clear")]) {
    texts.push(await text(page));
    await control.click();
  }
  assert.equal(new Set(texts).size, 3);
  for (const expected of texts.reverse()) {
    await keys(page, "Control+z");
    assert.equal(await text(page), expected);
  }
  assert.equal(await page.getByRole("slider", { name: "Bounce" }).inputValue(), "0.7");
});

test("a second of play is a tenth of a second at 0.1×, and ten at 10×", async (t) => {
  const page = await open(t, { scene: SCENE });
  await page.getByRole("combobox", { name: "Speed" }).selectOption("0.1×");
  await play(page, 60);
  assertNear(await time(page), 0.1, 1 / 60 + 1e-9);
  await keys(page, ..."]]]]]]]");
  await frames(page, 59);
  assertNear(await time(page), 10.1, 1 / 60 + 1e-9);
});

test("where a mass attracts, one click with the Orbit tool gives the circular speed √(GM/r)", async (t) => {
  const page = await open(t, { scene: SCENE });
  assert.ok(await button(page, "Orbit").isHidden());
  const sun = { position: [7, 3], radius: 0.4, mass: 18, pinned: true };
  await page.evaluate((scene) => carom.load(scene), { version: 1, ...METRES, attraction: { G: 1 }, balls: [sun] });
  await frames(page);
  await keys(page, "o");
  await stroke(page, 9, 3);
  assertNear((await saved(page)).balls[1].velocity, [0, 3], 1e-9);
});

test("the keyboard alone adds, chooses, nudges and removes a ball", async (t) => {
  const page = await open(t, { scene: SCENE });
  await keys(page, "ArrowUp", "Enter");
  assertNear((await saved(page)).balls[2].position, [6.83, 3.575 + 0.16], 1e-9);
  await keys(page, "n", "n", "Control+ArrowRight", "Control+ArrowUp");
  assertNear((await saved(page)).balls[1].position, [8.08, 2.08], 1e-9);
  assert.ok(await page.getByText("Ball 1 at 8.08, 2.08").count());
  await keys(page, "Shift+N", "Delete");
  assert.deepEqual(await page.evaluate(() => [...carom.world.ids()]), [1, 2]);
});

test("the keyboard alone aims, pours and throws", async (t) => {
  const page = await open(t, { scene: { ...METRES, balls: [] } });
  await keys(page, "Shift+Enter", "ArrowRight", "ArrowRight", "Enter");
  assertNear((await saved(page)).balls[0].velocity, [4 * 0.32, 4 * 0.16], 1e-9);

  await keys(page, "n", "Space", "Shift+Enter");
  // The arrows then come at one instant, however busy the machine is.
  await page.evaluate(() => {
    const later = Date.now() + 1000;
    Date.now = () => later;
  });
  await keys(page, "ArrowLeft", "ArrowLeft", "Enter");
  assert.ok((await saved(page)).balls[0].velocity[0] < -1);

  await keys(page, ...Array(8).fill("ArrowDown"));
  await page.keyboard.down("Enter");
  await frames(page, 60);
  await page.keyboard.up("Enter");
  const poured = await count(page);
  await frames(page, 30);
  assert.deepEqual([poured > 10, await count(page)], [true, poured]);
});

test("colour by mass paints the lightest and the heaviest as the ends of its legend", async (t) => {
  const balls = SCENE.balls.map((ball, index) => ({ ...ball, mass: [2, 50][index] }));
  const page = await open(t, { scene: { ...SCENE, balls } });
  await keys(page, "c", "c");
  assert.match(await page.getByRole("group", { name: "Legend" }).innerText(), /Mass \(kg\)\s+2\s+50/);
  await assertColor(page, pixelOf([5, 2]), [0x3f, 0x5e, 0xd8]);
  await assertColor(page, pixelOf([8, 2]), [0xfb, 0xc2, 0x3a]);
  assert.equal((await saved(page)).view.colorBy, "mass");
});

test("on a phone the tools fold into one button, and no choice resizes the stage", async (t) => {
  const page = await open(t, { ...PHONE, scene: { ...SCENE, balls: [] } });
  const stage = await page.locator("#stage").boundingBox();
  assert.ok(await button(page, "Pin").isHidden());
  await button(page, "Tools: Ball").tap();
  await button(page, "Emitter").tap();
  assert.deepEqual(await page.locator("#stage").boundingBox(), stage);
  await button(page, "Pin").tap();
  assert.ok(await button(page, "Pin").isHidden());
  await page.touchscreen.tap(195, 400);
  assert.ok((await saved(page)).balls[0].pinned);
  await frames(page);
  await button(page, "Undo").tap();
  assert.equal(await count(page), 0);
});

for (const [name, screen] of Object.entries({ laptop: LAPTOP, phone: PHONE })) {
  test(`on a ${name}, axe finds nothing in the open toolbox, the legend or the keyboard's guide`, async (t) => {
    const page = await open(t, { ...screen, scene: SCENE });
    await keys(page, "c", "n", "7");
    await assertAccessible(page, screen);
  });
}
