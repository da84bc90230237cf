// npm test -- firefox: the built page, opened from disk in a second browser.

import assert from "node:assert/strict";
import { after, test } from "node:test";
import { launchFirefox } from "../scripts/firefox.mjs";
import { GOLDEN, hashOf, SCENES, STEPS } from "./golden-kit.mjs";

const firefox = await launchFirefox();
after(() => firefox.quit());
await firefox.manage().setTimeouts({ script: 600_000 });
await firefox.get(new URL("../www/index.html", import.meta.url).href);
await firefox.wait(() => firefox.executeScript(() => Boolean(window.carom)), 120_000, "the page did not start");

test("a click on the stage adds a ball under the pointer", async () => {
  await firefox.executeScript(() => {
    carom.pause();
    carom.load({ version: 1, view: { min: [0, 0], max: [10, 10] } });
  });
  const stage = await firefox.findElement({ id: "stage" });
  await firefox.actions().click(stage).perform();
  const positions = await firefox.executeScript(() => Array.from(carom.world.positions()));
  assert.equal(positions.length, 2);
  assert.ok(Math.hypot(positions[0] - 5, positions[1] - 5) < 0.1, `it is at ${positions}, not in the middle`);
});

test("chaotic runs give the golden hash", async () => {
  const script = `return (${hashOf})(carom.world.constructor, ...arguments);`;
  assert.equal(await firefox.executeScript(script, SCENES, STEPS), GOLDEN);
});
