import assert from "node:assert/strict";
import { test } from "node:test";
import { button, count, frames, METRES, open, time } from "./kit.mjs";

const SCENE = { ...METRES, gravity: [0, -10], balls: [{ position: [4, 3], radius: 0.5 }] };

const speedMenu = (page) => page.getByRole("combobox", { name: "Speed" });
const isOpen = async (page, panel) => (await button(page, panel).getAttribute("aria-expanded")) === "true";

async function isPlaying(page) {
  await frames(page);
  return button(page, "Pause").isVisible();
}

/** Presses a key as another keyboard layout reports it. */
async function strike(page, key, code, modifiers = {}) {
  const init = { key, code, ...modifiers, bubbles: true, cancelable: true };
  await page.evaluate((init) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", init)), init);
  await frames(page);
}

test("Space plays after a click on a control, and works a control that the keyboard reached", async (t) => {
  const page = await open(t, { scene: SCENE });
  await button(page, "Step").click();
  await page.keyboard.press("Space");
  assert.equal(await time(page), 1 / 60);
  assert.ok(await isPlaying(page));

  await button(page, "View").click();
  const trails = page.getByRole("switch", { name: "Trails" });
  await trails.click();
  await page.keyboard.press("Space");
  assert.deepEqual([await isPlaying(page), await trails.isChecked()], [false, true]);

  await button(page, "Step").click();
  const before = await time(page);
  for (const key of ["Tab", "Shift+Tab", "Space"]) await page.keyboard.press(key);
  assert.equal(await isPlaying(page), false);
  assert.equal(Math.round(60 * ((await time(page)) - before)), 1);
});

test("what is typed in a drop-down is no shortcut, but Ctrl+Z is", async (t) => {
  const page = await open(t, { scene: SCENE });
  await page.mouse.click(800, 300);
  await frames(page);
  await speedMenu(page).focus();
  for (const key of ["2", "w", "Shift+X"]) await page.keyboard.press(key);
  await frames(page);
  assert.deepEqual([await isOpen(page, "World"), await count(page)], [false, 2]);
  assert.equal(await speedMenu(page).inputValue(), "2");
  assert.equal(await button(page, "Ball").getAttribute("aria-pressed"), "true");
  await page.keyboard.press("Control+z");
  assert.equal(await count(page), 1);
});

test("a non-Latin key does what its place does, and a Latin key what its letter does", async (t) => {
  const page = await open(t, { scene: SCENE });
  await strike(page, "ю", "Period");
  assert.equal(await time(page), 1 / 60);
  await strike(page, "Ч", "KeyX", { shiftKey: true });
  assert.equal(await count(page), 0);
  await strike(page, "ζ", "KeyZ", { ctrlKey: true });
  assert.equal(await count(page), 1);
  await strike(page, "'", "KeyW");
  assert.ok(await isOpen(page, "World"));
  await page.keyboard.press("Escape");
  await strike(page, "ц", "KeyW");
  assert.ok(await isOpen(page, "World"));
  // A French keyboard has these two the other way round.
  await strike(page, "z", "KeyW");
  assert.ok(await isOpen(page, "World"));
  await strike(page, "w", "KeyZ");
  assert.ok(!(await isOpen(page, "World")));
});

test("a sign typed with Option or AltGr is a shortcut, and a letter with Alt is not", async (t) => {
  const page = await open(t, { scene: SCENE });
  await strike(page, "]", "Digit6", { altKey: true });
  await strike(page, "]", "Digit9", { altKey: true, ctrlKey: true, modifierAltGraph: true });
  assert.equal(await speedMenu(page).inputValue(), "5");
  await strike(page, "w", "KeyW", { altKey: true });
  await strike(page, "∑", "KeyW", { altKey: true });
  assert.ok(!(await isOpen(page, "World")));
});

test("aria-keyshortcuts holds only names that ARIA allows", async (t) => {
  const page = await open(t, { scene: SCENE });
  const shortcuts = new Set();
  for (const panel of ["View", "Share", "More"]) {
    await button(page, panel).click();
    const read = (elements) => elements.flatMap((each) => each.getAttribute("aria-keyshortcuts").split(" "));
    for (const shortcut of await page.locator("[aria-keyshortcuts]").evaluateAll(read)) shortcuts.add(shortcut);
  }
  for (const shortcut of shortcuts) assert.match(shortcut, /^((Control|Meta|Shift)\+)*([A-Z0-9./-]|Space|Plus)$/);
  for (const shortcut of ["Control+Z", "Meta+Z", "Plus", "Shift+/"]) assert.ok(shortcuts.has(shortcut), shortcut);
  assert.equal(await button(page, "Undo").getAttribute("title"), "Undo (Ctrl+Z)");
});
