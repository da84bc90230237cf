// npm test -- browsers: the same few passes through the built site in each browser engine.

import assert from "node:assert/strict";
import { test } from "node:test";
import { By } from "selenium-webdriver";
import { BROWSERS } from "../scripts/browsers.mjs";
import { which } from "../scripts/shell.mjs";
import { GOLDEN, hashOf, LARGE_SCENES, SCENES, STEPS } from "./golden-kit.mjs";
import { host } from "./site-kit.mjs";

const DISK = new URL("../www/index.html", import.meta.url).href;
const PATIENCE = 120_000;

/** What a test does in a browser. */
function handsOn(driver) {
  const run = (script, ...args) => driver.executeScript(script, ...args);
  const until = (condition) => driver.wait(() => run(condition), PATIENCE, `never true: ${condition}`);
  const started = () => until(() => Boolean(window.carom));
  return {
    run,
    until,
    open: (url) =>
      driver
        .get("about:blank")
        .then(() => driver.get(url))
        .then(started),
    reload: () => driver.navigate().refresh().then(started),
    press: (label) => driver.findElement(By.css(`button[aria-label="${label}"]`)).click(),
    hash: (...args) => run(`return (${hashOf})(carom.world.constructor, ...arguments);`, ...args),
    /** In pixels from the middle of the stage. */
    async drag([x, y], to) {
      const origin = await driver.findElement(By.id("stage"));
      const pressed = driver.actions().move({ origin, x, y }).press();
      await (to ? pressed.move({ origin, x: to[0], y: to[1] }) : pressed).release().perform();
    },
    parts: () => run(() => JSON.stringify([carom.world.walls(), [...carom.world.positions()]])),
  };
}

for (const [name, { programs, launch }] of Object.entries(BROWSERS)) {
  test(name, { skip: !programs.every(which) && "it is not installed" }, async (t) => {
    const driver = await launch();
    t.after(() => driver.quit());
    await driver.manage().setTimeouts({ script: 5 * PATIENCE });
    await driver.manage().window().setRect({ width: 1280, height: 800 });
    const [page, { url }] = [handsOn(driver), await host(t)];

    await t.test(`${name} gives the golden hash from disk`, async () => {
      await page.open(DISK);
      await page.run(() => carom.pause());
      assert.equal(await page.hash(SCENES, STEPS), GOLDEN);
    });

    await t.test(`what is built in ${name} outlasts a reload, and goes into a link`, async () => {
      await page.open(`${url}?threads=2`);
      await page.run(() => {
        carom.pause();
        carom.load({ version: 1, view: { min: [0, 0], max: [10, 10] } });
      });
      await page.drag([0, 0]);
      await page.press("Wall");
      await page.drag([-100, 100], [100, 120]);
      const built = await page.parts();
      const [walls, [x, y, ...others]] = JSON.parse(built);
      assert.ok(walls.length === 1 && others.length === 0 && Math.hypot(x - 5, y - 5) < 0.1, built);

      await page.until(() => Boolean(navigator.serviceWorker.controller));
      await page.reload();
      assert.equal(await page.parts(), built);

      await page.press("Share");
      await page.press("Copy link");
      const link = await page.until(() => document.querySelector(".copied")?.value);
      await page.open(DISK + new URL(link).hash);
      assert.equal(await page.parts(), built);
    });

    await t.test(`${name} has threads by then, which give the same bits`, async () => {
      const outcomes = [];
      for (const threads of [1, 3]) {
        await page.open(`${url}?threads=${threads}`);
        assert.equal(await page.run(() => carom.threads), threads);
        outcomes.push(await page.hash(LARGE_SCENES, 4));
      }
      assert.equal(outcomes[0], outcomes[1]);
    });
  });
}
