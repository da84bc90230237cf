// Works the page in another language, and finds its controls by what the catalogue calls them.

import { readCatalogue } from "../../scripts/catalogues.mjs";
import { button, frames, open, PAGE, until } from "./kit.mjs";

/** Returns what gives the translation of a text, with its placeholders as they are. */
export async function translator(code) {
  if (code === "en") return (english) => english;
  const { entries } = await readCatalogue(`www/languages/${code}.po`);
  return (english, context) => entries.get(context ? `${context}\u0004${english}` : english).msgstr[0];
}

export const addressIn = (code, scene) => `${PAGE}?lang=${code}${scene ? `#scene=${scene}` : ""}`;

export async function openIn(t, code, scene, options) {
  const page = await open(t, { url: addressIn(code, scene), reducedMotion: "reduce", ...options });
  if (scene?.startsWith("lab-")) await page.getByRole("tablist").waitFor();
  await frames(page);
  return page;
}

export async function goToScene(page, id) {
  const before = await page.title();
  await page.evaluate((id) => location.assign(`#scene=${id}`), id);
  await until(page, (before) => document.title !== before, before);
  if (id.startsWith("lab-")) await page.getByRole("tablist").waitFor();
  await frames(page);
}

/** Runs the open lesson until it pauses itself, and keeps the trial. */
export async function keepTrial(page, say) {
  await page.evaluate(() => carom.world.step(Math.round(carom.world.about().lab.stopAt / carom.world.settings().dt)));
  await frames(page);
  await button(page, say("Keep trial")).click();
  const [kept] = say("Kept as trial {number}. Change one thing, and run it again.").split("{");
  await page.locator(".toast", { hasText: kept }).waitFor();
}

/** Shows every panel, dialog and card in turn, from the scene "sun-and-earth", and calls `look` with its name at each. */
export async function tour(page, say, look) {
  const click = async (control) => {
    await control.evaluate((element) => element.click());
    await frames(page);
  };
  const press = (name) => click(button(page, say(name)));
  const keys = async (...names) => {
    for (const name of names) await page.keyboard.press(name);
    await frames(page);
  };
  const unfold = () =>
    page.locator(".panel details").evaluateAll((all) => all.map((each) => each.toggleAttribute("open", true)));
  const dismissToast = () => page.locator(".toast").evaluateAll((all) => all.map((each) => each.remove()));

  await keys("c");
  await look("the stage");
  for (const panel of ["World", "View", "Share", "More"]) {
    await press(panel);
    await look(panel);
  }
  for (const [dialog, key] of Object.entries({ keys: "?", gallery: "Shift+G" })) {
    await keys(key);
    await look(`the ${dialog}`);
    await keys("Escape");
  }
  await keys("Escape");
  for (const [card, key] of Object.entries({ ball: "7", shapes: "b", joints: "m", fields: "k", select: "s" })) {
    await keys(key);
    await look(`the ${card} card`);
  }
  await keys("n", "i");
  await unfold();
  await look("Properties");
  await keys("Escape", "Escape", "1", "Escape");

  await goToScene(page, "lab-collisions");
  await page.evaluate(() => {
    const { lab } = carom.world.about();
    const more = {
      gates: [
        [
          [-0.5, -1.5],
          [-0.5, 0.3],
        ],
      ],
      freeBody: true,
      strobe: 0.2,
      hidden: [{ of: "world", key: "dt" }],
    };
    const shows = ["inspector", "impacts", "peaks", "gates", "stopwatch"];
    carom.world.setAbout({ lab: { ...more, shows, graphs: [{ ...lab.graphs[0], span: [0, 1] }, { y: "energy" }] } });
    carom.load(carom.world.save());
  });
  await keepTrial(page, say);
  await look("a toast");
  await dismissToast();
  await press("Edit the readings");
  await unfold();
  for (const tab of ["Measure", "Trials", "Overlays", "Lesson", "Export"]) {
    await click(page.getByRole("tab", { name: say(tab) }));
    await look(`the lab's ${tab} tab`);
  }
  await keys("d");
  await page.locator(".words-parts").waitFor();
  await unfold();
  await page.locator(".words-parts .field").first().waitFor();
  await look("the scene in words");
}
