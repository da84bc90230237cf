// Which language the page is in, and how its catalogue gets here.

import { h } from "../ui/dom";
import { forget, recall, remember } from "../ui/storage";
import { type Catalogue, speak, t } from ".";
import { ENGLISH, LANGUAGES, type Language, languageOf } from "./languages";

declare global {
  /** Where each script in www/dist/languages/ leaves its catalogue. */
  var caromCatalogues: Record<string, Catalogue> | undefined;
}

const [KEY, PARAMETER] = ["carom:language", "lang"];
const idOf = ({ code }: Language): string => `catalogue-${code}`;

/** What the address or the menu asks for, if either does. */
function askedTag(): string | undefined {
  return [new URLSearchParams(location.search).get(PARAMETER), recall(KEY)].find(languageOf) ?? undefined;
}

export const chosenLanguage = (): Language | undefined => languageOf(askedTag() ?? null);

/** Has the page open in `language` from now on, or with none in that of the browser. */
export function chooseLanguage(language: Language | undefined): void {
  if (language) remember(KEY, language.code);
  else forget(KEY);
  const address = new URL(withoutLanguage(location.href));
  // Where storage is blocked, only the address can remember.
  if (language && recall(KEY) !== language.code) address.searchParams.set(PARAMETER, language.code);
  history.replaceState(history.state, "", address);
}

/** Whoever opens this address gets their own language. */
export function withoutLanguage(address: string): string {
  const url = new URL(address);
  if (url.searchParams.has(PARAMETER)) url.searchParams.delete(PARAMETER);
  return url.href;
}

/** Puts the page in its language. One whose catalogue does not come leaves it in English. */
export async function loadLanguage(): Promise<void> {
  const tags = [askedTag() ?? "", ...navigator.languages].filter(languageOf);
  const language = languageOf(tags[0]) ?? ENGLISH;
  const catalogue = await catalogueOf(language);
  if (!catalogue) return;
  const region = tags
    .map((tag) => /^(\w+)[-_]([a-z]{2}|\d{3})$/i.exec(tag))
    .find((parts) => languageOf(parts?.[1] ?? null) === language);
  speak(language, region ? `${language.code}-${region[2]}` : language.code, catalogue);
  Object.assign(document.documentElement, { lang: language.code, dir: language.isRightToLeft ? "rtl" : "ltr" });
  const summary = t("A sandbox of exact 2D ball physics: bounce, pour, orbit and measure.");
  document.querySelector("meta[name=description]")?.setAttribute("content", summary);
}

/** Elements that give a page in one file every language. It reads only the one that it needs. */
export async function catalogueElements(): Promise<HTMLElement[]> {
  const catalogues = await Promise.all(LANGUAGES.map(catalogueOf));
  return LANGUAGES.flatMap((language, index) => {
    const json = JSON.stringify(catalogues[index])?.replaceAll("<", "\\u003c");
    return json ? [h("script", { type: "application/json", id: idOf(language) }, json)] : [];
  });
}

/** By a classic script, as a page on disk can fetch nothing. */
async function catalogueOf(language: Language): Promise<Catalogue | undefined> {
  if (language === ENGLISH) return undefined;
  const json = document.getElementById(idOf(language))?.textContent;
  if (json) return JSON.parse(json);
  const script = h("script", { src: `dist/languages/${language.code}.js` });
  await new Promise((resolve) => {
    for (const outcome of ["load", "error"]) script.addEventListener(outcome, resolve);
    // An inspector notes the stack of each request, and to place the bundle's own frame it parses all of that again.
    queueMicrotask(() => document.head.append(script));
  });
  script.remove();
  return globalThis.caromCatalogues?.[language.code];
}
