// Links, files, pictures and videos.

import assert from "node:assert/strict";
import { mkdtempSync, rmSync, truncateSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { button, count, frames, open, PAGE, PHONE, play, saved, until } from "./kit.mjs";
import { bitsAfter, CLIPBOARD, choose, copy, downloadBy, fixture, openGallery, PAUSED, told } from "./work-kit.mjs";

const DROP = { name: "A drop", gravity: [0, -9.81], balls: [{ position: [0, 2], radius: 0.1 }] };
const DROP_TEXT = JSON.stringify({ version: 1, ...DROP });

test("a link to a settling pile goes on bit for bit in a window of another shape", async (t) => {
  const sender = await open(t, { ...CLIPBOARD, ...PAUSED });
  await sender.mouse.click(683, 150);
  await sender.evaluate(() => carom.world.step(150));
  await button(sender, "Share").click();
  const url = await copy(sender, "Copy link", "may cut it");
  const receiver = await open(t, { url, ...PHONE, ...PAUSED });
  assert.equal(await bitsAfter(receiver, 120), await bitsAfter(sender, 120));
});

test("a link to the start gives the run that Reset gives, and carries the note", async (t) => {
  const sender = await open(t, { url: `${PAGE}#scene=elastic-spheres`, ...CLIPBOARD, ...PAUSED });
  await sender.evaluate(() => carom.world.setAbout({ note: "<b>Hello</b>" }));
  await sender.evaluate(() => carom.world.step(50));
  await button(sender, "Share").click();
  await sender.getByLabel("The start").check();
  const receiver = await open(t, { url: await copy(sender, "Copy link"), ...PHONE, ...PAUSED });
  await button(sender, "Reset").click();
  assert.equal(await bitsAfter(receiver, 200), await bitsAfter(sender, 200));
  assert.equal((await saved(receiver)).note, "<b>Hello</b>");
});

test("a scene too long for a link is offered as a file, which opens to the same bits", async (t) => {
  const fills = [{ scatter: { min: [0, 0], max: [99, 99], count: 4000 }, ball: { radius: 0.1, speed: [0, 1] } }];
  const sender = await open(t, { scene: { name: "Many / balls", fills } });
  await button(sender, "Share").click();
  await button(sender, "Copy link").click();
  await told(sender, "too long for a link");
  const file = await downloadBy(sender, "Save file");
  assert.equal(file.name, "many-balls.json");
  const receiver = await open(t, PAUSED);
  await choose(receiver, file.name, file.bytes);
  await until(receiver, () => carom.world.count === 4000);
  assert.equal(await bitsAfter(receiver, 20), await bitsAfter(sender, 20));
});

test("where the clipboard is refused, the link is shown ready to copy", async (t) => {
  const before = () => {
    navigator.clipboard.write = navigator.clipboard.writeText = () => Promise.reject(new Error("refused"));
  };
  const page = await open(t, { scene: DROP, before });
  await button(page, "Share").click();
  await button(page, "Copy link").click();
  await told(page, "Copy it from here");
  assert.match(await page.evaluate(() => document.activeElement.value), /index\.html#v1n\d+z/);
});

test("a broken link or file is refused with its cause, and the running scene stays", async (t) => {
  const page = await open(t, { scene: DROP });
  const before = await saved(page);
  for (const [fragment, cause] of [
    [fixture("format-1.link").trim().slice(0, 200), "cut short"],
    ["#scene=galton-bo", "no such scene"],
  ]) {
    await page.goto(PAGE + fragment);
    await told(page, cause);
  }
  for (const [content, cause] of [
    [DROP_TEXT.slice(0, 50), "ends too soon"],
    [DROP_TEXT.replace("radius", "raduis"), "did you mean `radius`"],
    ['{"version": 2}', "newer"],
    [Buffer.from(`\ufeff${DROP_TEXT}`, "utf16le"), "not UTF-8"],
  ]) {
    await choose(page, "<i>scene.json", content);
    await told(page, new RegExp(`<i>scene.json.*${cause}`));
  }

  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  const huge = join(folder, "huge.json");
  writeFileSync(huge, "");
  truncateSync(huge, 250_000_001);
  await page.locator("[type=file]").setInputFiles(huge);
  await told(page, "limit of 250 MB");
  assert.deepEqual(await saved(page), before);
});

test("a dropped file, a pasted scene and a pasted link all open", async (t) => {
  const page = await open(t, { ...CLIPBOARD, ...PAUSED });
  const named = (name) => until(page, (name) => carom.world.about().name === name, name);
  const dataTransfer = await page.evaluateHandle((text) => {
    const data = new DataTransfer();
    data.items.add(new File([text], "drop.json"));
    return data;
  }, DROP_TEXT);
  await page.dispatchEvent("#stage", "drop", { dataTransfer });
  await named("A drop");
  for (const [text, name] of [
    [DROP_TEXT.replace("A drop", "Pasted"), "Pasted"],
    [`Look: <${PAGE}${fixture("format-1.link").replace(/.{60}/g, "$&\n> ")}>.`, "Format 1"],
  ]) {
    await page.evaluate((text) => navigator.clipboard.writeText(text), text);
    await page.keyboard.press("ControlOrMeta+V");
    await named(name);
  }
});

test("Embed copies HTML that holds the scene", async (t) => {
  const page = await open(t, { scene: DROP, ...CLIPBOARD });
  await button(page, "Share").click();
  const [, text] = /<carom-scene.*json">(.*)<\/script>/s.exec(await copy(page, "Embed"));
  assert.deepEqual(JSON.parse(text), await saved(page));
});

test("a picture is a PNG of the stage", async (t) => {
  const page = await open(t, { scene: { balls: [{ position: [0, 0], radius: 1, color: "#ff0000" }] } });
  await play(page, 1);
  await button(page, "Share").click();
  await frames(page);
  const { name, bytes } = await downloadBy(page, "Save picture");
  const [red, green] = await page.evaluate(async (bytes) => {
    const picture = await createImageBitmap(new Blob([new Uint8Array(bytes)]));
    const context = new OffscreenCanvas(1, 1).getContext("2d");
    context.drawImage(picture, -picture.width / 2, -picture.height / 2);
    return [...context.getImageData(0, 0, 1, 1).data];
  }, Array.from(bytes));
  assert.deepEqual([name, bytes.toString("latin1", 1, 4)], ["carom.png", "PNG"]);
  assert.ok(red > 200 && green < 50);
  assert.equal(await count(page), 1);
});

/** A saved picture's size, and how many of its pixels in a box differ from its corner. */
const inspect = (page, bytes, box) =>
  page.evaluate(
    async ([base64, box]) => {
      const picture = await createImageBitmap(await (await fetch(`data:image/png;base64,${base64}`)).blob());
      const { width, height } = picture;
      const context = new OffscreenCanvas(width, height).getContext("2d");
      context.drawImage(picture, 0, 0);
      const pixels = (...box) => new Uint32Array(context.getImageData(...box).data.buffer);
      const [corner] = pixels(0, 0, 1, 1);
      return { size: [width, height], inked: pixels(...box).filter((pixel) => pixel !== corner).length };
    },
    [bytes.toString("base64"), box],
  );

test("on a phone, a picture has the stage that the sheet had covered", async (t) => {
  const page = await open(t, { ...PHONE, ...PAUSED });
  const whole = await page.locator("#stage").evaluate(({ width, height }) => [width, height]);
  await button(page, "Share").click();
  await until(page, (height) => document.getElementById("stage").height < height, whole[1]);
  const { bytes } = await downloadBy(page, "Save picture");
  assert.deepEqual((await inspect(page, bytes, [0, 0, 1, 1])).size, whole);
});

test("a picture has the lab's lettering where the stage shows it", async (t) => {
  const ruler = [
    [-1, 1],
    [1, 1],
  ];
  const page = await open(t, { scene: { view: { min: [-2, -2], max: [2, 2] }, lab: { ruler } } });
  await button(page, "Share").click();
  const { bytes } = await downloadBy(page, "Save picture");
  const { x, y, width, height } = await page.locator(".lab-length").boundingBox();
  const { inked } = await inspect(page, bytes, [x, y, width, height]);
  assert.ok(inked > 0.8 * width * height, `${inked} pixels`);
});

test("the refusal of a file shows in front of the open gallery", async (t) => {
  const page = await open(t, PAUSED);
  await openGallery(page);
  await choose(page, "broken.json", "{");
  const message = page.getByRole("dialog").getByText(/broken.json.*cannot be opened/);
  const isInFront = await message.evaluate((element) => {
    // It lets the pointer through, and so a hit test too.
    element.style.pointerEvents = "auto";
    const { x, y, width, height } = element.getBoundingClientRect();
    return document.elementFromPoint(x + width / 2, y + height / 2) === element;
  });
  assert.ok(isInFront);
});

test("a video has a named type, and the full size of the stage through a resize", async (t) => {
  const before = () => {
    window.MediaRecorder = class extends MediaRecorder {
      constructor(stream, options) {
        super(stream, options);
        window.askedType = options.mimeType;
      }
    };
  };
  const viewport = { width: 800, height: 453 };
  const page = await open(t, { url: `${PAGE}#scene=ship`, realTime: true, viewport, before });
  const secondsLeft = async () => Number.parseInt(await page.getByRole("timer").innerText(), 10);
  const whenLeft = (most) =>
    until(page, (most) => parseInt(document.querySelector("[role=timer]").textContent, 10) <= most, most);
  await button(page, "Share").click();
  await button(page, "Record video").click();
  await whenLeft(18);
  await page.setViewportSize({ width: 700, height: 600 });
  await whenLeft((await secondsLeft()) - 2);
  const { name, bytes } = await downloadBy(page, "Stop and save");
  const widths = await page.evaluate(async (base64) => {
    const video = Object.assign(document.createElement("video"), { muted: true });
    const widths = new Set();
    video.onresize = () => widths.add(video.videoWidth);
    video.src = `data:video/webm;base64,${base64}`;
    await Promise.all([video.play(), new Promise((resolve) => (video.onended = resolve))]);
    return [...widths];
  }, bytes.toString("base64"));
  assert.deepEqual([name, widths], ["ship.webm", [800]]);
  assert.match(await page.evaluate(() => askedType), /^video\/webm/);
});

test("a browser that cannot record says so", async (t) => {
  const page = await open(t, { scene: DROP, before: () => delete window.MediaRecorder });
  await button(page, "Share").click();
  await button(page, "Record video").click();
  await told(page, "cannot record video");
});
