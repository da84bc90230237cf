import assert from "node:assert/strict";
import { cpSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { test } from "node:test";
import { pathToFileURL } from "node:url";
import { assertAccessible, button, count, frames, METRES, open, PAGE, PHONE, saved, until } from "./kit.mjs";
import { clipboard, field, press, showTab, type } from "./lab-kit.mjs";
import { addressIn, goToScene, keepTrial, openIn, tour, translator } from "./language-kit.mjs";
import { findCrowdedLabels, findFaults } from "./layout-kit.mjs";
import { CLIPBOARD, downloadBy, PAUSED } from "./work-kit.mjs";

const tagOf = (page) =>
  page.evaluate(() => [document.documentElement.lang, document.dir, ...Object.keys(window.caromCatalogues ?? {})]);

function emptyFolder(t) {
  const folder = mkdtempSync(join(tmpdir(), "carom-"));
  t.after(() => rmSync(folder, { recursive: true }));
  return folder;
}

/** Through the menu, which reloads the page. */
async function choose(page, code) {
  const menu = page.locator("#language");
  if (!(await menu.isVisible())) await page.locator("nav.bar button").last().click();
  await Promise.all([page.waitForEvent("load"), menu.selectOption(code)]);
  await until(page, () => window.carom);
  await frames(page);
}

test("the page follows the browser, unless the address says otherwise, and loads no other language", async (t) => {
  const page = await open(t, { locale: "pt-BR", ...PAUSED });
  assert.deepEqual(await tagOf(page), ["pt", "ltr", "pt"]);
  assert.ok(await button(page, "Mundo").isVisible());
  for (const [asked, expected] of [
    ["ar", ["ar", "rtl", "ar"]],
    ["ZH_cn", ["zh", "ltr", "zh"]],
    ["en", ["en", ""]],
    ["../klingon", ["pt", "ltr", "pt"]],
  ]) {
    await page.goto(addressIn(asked));
    await until(page, () => window.carom);
    assert.deepEqual(await tagOf(page), expected);
  }
});

test("a language whose catalogue is lost gives way to English, and says so", async (t) => {
  const folder = emptyFolder(t);
  for (const file of ["index.html", "dist/boot.js", "dist/engine.js", "dist/sandbox.js", "dist/sandbox.css"])
    cpSync(new URL(file, PAGE), join(folder, file));
  const page = await open(t, { url: `${pathToFileURL(join(folder, "index.html"))}?lang=de`, ...PAUSED });
  assert.deepEqual(await tagOf(page), ["en", ""]);
  assert.equal(await page.locator(".toast").innerText(), "Deutsch could not be loaded.");
});

test("the menu changes the language for good, keeps the work and its trials, and says who translated", async (t) => {
  const page = await openIn(t, "de", "lab-free-fall");
  await type(page, "Höhe", "1,25");
  await keepTrial(page, await translator("de"));
  const { balls, time } = await saved(page);

  await choose(page, "fr");
  assert.deepEqual([new URL(page.url()).search, ...(await tagOf(page))], ["", "fr", "ltr", "fr"]);
  assert.deepEqual([(await saved(page)).balls, (await saved(page)).time], [balls, time]);
  assert.ok(await page.getByLabel("Langue").evaluate((menu) => menu === document.activeElement));
  assert.match(await page.locator(".language").innerText(), /faite par une machine.*docs\/languages\.md/s);
  await press(page, "Labo");
  await showTab(page, "Essais");
  await page.getByRole("cell", { name: "1,250" }).waitFor();
  const headings = await page.getByRole("columnheader").allInnerTexts();
  assert.deepEqual(
    headings.map((text) => text.split("\n")[0]),
    ["Essai", "Hauteur", "Masse", "Temps", "Vitesse"],
  );

  await choose(page, "");
  assert.deepEqual(await tagOf(page), ["en", ""]);
});

test("where the work cannot be stored, the menu does not reload the page from under it", async (t) => {
  const before = () =>
    Object.assign(IDBFactory.prototype, {
      open: () => {
        throw new Error("blocked");
      },
    });
  const page = await open(t, { scene: METRES, before });
  await page.mouse.click(600, 300);
  await frames(page);
  await press(page, "More");
  await page.getByLabel("Language").selectOption("es");
  await page.getByText("reload the page to change language").waitFor();
  assert.deepEqual([await count(page), await tagOf(page)], [1, ["en", ""]]);
});

for (const [locale, shown, cases] of [
  [
    "de-DE",
    "9,81",
    {
      "1,5": 1.5,
      "1,500": 1.5,
      2.5: 2.5,
      "1.234,5": 1234.5,
      "1.500": /1500 oder 1,500/,
      "-2,5": /0 oder größer/,
      x: /Zahl/,
    },
  ],
  ["es-MX", "9.81", { "1.500": 1.5, "1,5": 1.5, "1,500": /1500 o 1\.500/ }],
  [
    "ar-EG",
    "9.81",
    { "١٫٥": 1.5, "٢٫٥٠٠": 2.5, "۳.۲۵": 3.25, "١٬٢٠٠": 1200, "\u200f٤،٥": 4.5, "١,٥٠٠": /1500.*1\.500/ },
  ],
  ["zh-CN", "9.81", { "１。５": 1.5 }],
]) {
  test(`in ${locale}, numbers are shown and read as they are written there`, async (t) => {
    const page = await open(t, { locale, scene: { ...METRES, gravity: [0, -9.81] } });
    const say = await translator(locale.slice(0, 2));
    await press(page, say("World"));
    assert.equal(await field(page, say("Gravity")).inputValue(), shown);
    for (const [text, expected] of Object.entries(cases)) {
      await type(page, say("Gravity"), text);
      if (expected instanceof RegExp) assert.match(await page.getByRole("alert").innerText(), expected);
      else assert.deepEqual([text, (await saved(page)).gravity[1]], [text, -expected]);
    }
  });
}

test("a count takes each of Arabic's plural forms", async (t) => {
  const page = await openIn(t, "ar");
  for (const [count, words] of Object.entries({ 1: "كرة واحدة", 2: "كرتان", 3: "3 كرات", 11: "11 كرة" })) {
    const balls = Array.from({ length: count }, (_, x) => ({ position: [x, 0], radius: 0.1 }));
    await page.evaluate((balls) => carom.load({ version: 1, balls }), balls);
    await frames(page);
    assert.equal(await page.locator(".readout span").first().innerText(), words);
  }
});

test("the engine's refusals are translated on the page, and stay English for a program", async (t) => {
  const page = await openIn(t, "de", "lab-collisions");
  await type(page, "Stoßzahl", "1,5");
  assert.equal(
    await page.getByRole("alert").innerText(),
    "Stoßzahl: der Wert muss zwischen 0 und 1 liegen, nicht 1,5.",
  );
  const load = page.evaluate(() => carom.load({ version: 1, balls: [{ position: [0, 0], radius: -1 }] }));
  await assert.rejects(load, /balls\[0\]\.radius: must be positive, not -1/);
  await page.evaluate(() => location.assign("#v1n90zabc"));
  await page.getByText("Dieser Link lässt sich nicht öffnen: er wurde nach 3 von 90 Zeichen abgeschnitten.").waitFor();
});

test("a name is translated only in the gallery's scene that has it", async (t) => {
  const page = await openIn(t, "es", "lab-kepler");
  assert.match(await page.locator(".lab-lettering").innerText(), /Planeta/);
  const own = { ...METRES, name: "Play", note: "Mass", balls: [{ name: "Planet", position: [7, 3], radius: 0.3 }] };
  await page.evaluate((scene) => carom.load({ version: 1, ...scene }), own);
  await frames(page);
  const words = await page.locator(".scene-name, .lab-lettering span, .lab-note p").allInnerTexts();
  assert.deepEqual(words.map((text) => text.trim()).sort(), ["Mass", "Planet", "Play"]);
});

test("files, links, stored trials and the console give the same in every language", async (t) => {
  async function outputsIn(code) {
    const [page, say] = [await openIn(t, code, "lab-collisions", CLIPBOARD), await translator(code)];
    await keepTrial(page, say);
    await showTab(page, say("Trials"));
    const file = page.waitForEvent("download");
    await page.locator(".lab-trials .lab-heading").getByText("CSV").click();
    const trials = [(await file).suggestedFilename(), readFileSync(await (await file).path(), "utf8")];
    await press(page, say("Share"));
    await press(page, say("Copy link"));
    await page.locator(".copied").waitFor();
    const stored = await page.evaluate(async () => {
      const result = (request) =>
        new Promise((resolve) => request.addEventListener("success", () => resolve(request.result)));
      const database = await result(indexedDB.open("carom"));
      return (await result(database.transaction("trials").objectStore("trials").getAll()))[0].findings;
    });
    const scene = String((await downloadBy(page, say("Save file"))).bytes);
    return { trials, stored, scene, link: await clipboard(page), csv: await page.evaluate(() => carom.csv()) };
  }
  const english = await outputsIn("en");
  assert.match(english.trials[1], /^Trial,Mass of A \(kg\)/);
  for (const code of ["de", "ar"]) assert.deepEqual(await outputsIn(code), english);
});

test("the report is in the page's language, and a saved web page in that of whoever opens it", async (t) => {
  const [page, say] = [await openIn(t, "ar", "lab-free-fall"), await translator("ar")];
  await showTab(page, say("Export"));
  const report = String((await downloadBy(page, say("Save report"))).bytes);
  for (const words of ['<html lang="ar" dir="rtl">', say("Lab: free fall", "title"), say("Answers")])
    assert.ok(report.includes(words), words);

  await press(page, say("Share"));
  const file = join(emptyFolder(t), "page.html");
  writeFileSync(file, (await downloadBy(page, say("Save as a web page"))).bytes);
  const receiver = await open(t, { url: pathToFileURL(file).href, locale: "es", ...PAUSED });
  assert.equal(await receiver.title(), "Lab: caída libre · Carom");
});

for (const code of ["de", "ar"]) {
  test(`in ${code} on a phone, nothing in any panel is clipped`, async (t) => {
    const page = await openIn(t, code, "sun-and-earth", PHONE);
    await tour(page, await translator(code), async (name) => {
      assert.deepEqual([name, await page.evaluate(findFaults)], [name, []]);
      if (name === "More") await assertAccessible(page, PHONE);
    });
  });
}

test("Arabic puts the tools on the right, while the stage, time and graphs run to the right", async (t) => {
  const page = await openIn(t, "ar", "lab-collisions");
  const leftOf = async (selector) => (await page.locator(selector).first().boundingBox()).x;
  assert.ok((await leftOf(".panel")) < (await leftOf("#stage")) && (await leftOf(".rail")) > 1200);
  assert.ok((await leftOf(".lab-lettering span:text('A')")) < (await leftOf(".lab-lettering span:text('B')")));
  await keepTrial(page, await translator("ar"));
  for (const selector of [".timeline .range", ".lab-plot"]) {
    const control = page.locator(selector).first();
    const { width, height } = await control.boundingBox();
    const times = [];
    for (const share of [0.3, 0.7]) {
      await control.click({ position: { x: share * width, y: height / 2 } });
      await frames(page, 2);
      times.push(await page.evaluate(() => carom.world.time));
    }
    assert.ok(times[0] < times[1], `${selector} gave ${times}`);
  }
});

test("no English is left on a Chinese page", async (t) => {
  /** Runs in the page. Units and the names of keys are the same everywhere. */
  function findEnglish() {
    const words = [...document.body.querySelectorAll(":not(script, noscript, #failure, #failure *, [lang])")].flatMap(
      (element) => [
        ...[...element.childNodes].filter((node) => node instanceof Text).map(({ data }) => data),
        ...["aria-label", "aria-valuetext", "title", "placeholder", "label"].map((name) => element.getAttribute(name)),
        element.matches("[type=text], textarea") ? element.value : "",
      ],
    );
    const same = /Carom|Shift|Ctrl|Enter|Delete|Backspace|Esc|docs\/languages|carom\.global|rad\b/g;
    return [...new Set(words)].filter((text) => /[A-Za-z][a-z]{2}/.test(text?.replace(same, "") ?? ""));
  }
  const page = await openIn(t, "zh", "sun-and-earth");
  await tour(page, await translator("zh"), async (name) =>
    assert.deepEqual([name, await page.evaluate(findEnglish)], [name, []]),
  );
});

test("on a phone, the labels of a diagram are whole and apart, however long their words", async (t) => {
  for (const code of ["en", "de"]) {
    const page = await openIn(t, code, "ship", PHONE);
    for (const lesson of ["lab-coulomb", "lab-torques"]) {
      await goToScene(page, lesson);
      for (let tenth = 0; tenth <= 12; tenth++) {
        assert.deepEqual(await page.evaluate(findCrowdedLabels), []);
        await page.evaluate(() =>
          carom.world.step(Math.round(carom.world.about().lab.stopAt / carom.world.settings().dt / 10)),
        );
        await frames(page);
      }
    }
    const [tension, weight] = await Promise.all(
      ["Tension", "Weight"].map(async (force) =>
        page.locator(".lab-force", { hasText: (await translator(code))(force) }).boundingBox(),
      ),
    );
    assert.ok(tension.x + tension.width < weight.x, "the tension's label is on its own side of the weight's");
  }
});
