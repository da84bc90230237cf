import { GALLERY } from "../documents/catalogue";
import type { Entry } from "../documents/entry";
import { LESSONS } from "../documents/lessons";
import { inSentence, lookUp, spoken, t } from "../language";
import { ENGLISH } from "../language/languages";
import { titleOf } from "../sandbox";
import { choice } from "../ui/controls";
import { h, setText } from "../ui/dom";

export interface Browser {
  element: HTMLElement;
  /** Empties the search. */
  forget(): void;
}

/** Without capitals, accents or apostrophes, so that "hookes" finds "Hooke's". */
const plain = (text: string): string =>
  text
    .normalize("NFKD")
    .toLowerCase()
    .replace(/[\p{M}\p{Cf}'’]/gu, "");
const wordsOf = (text: string): string[] => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** A plural finds its singular. Other languages join words, or put an article on the front, so there any part will do. */
function finds(typed: string, word: string): boolean {
  return `${word}s` === typed || (spoken().language === ENGLISH ? word.startsWith(typed) : word.includes(typed));
}

/** The user's `works`, the scenes and the lessons by topic, under a search of the last two. */
export function browser(works: HTMLElement, card: (entry: Entry) => HTMLElement): Browser {
  const shelves = [...GALLERY, ...LESSONS].map((group) => {
    const isLesson = LESSONS.includes(group);
    const title = isLesson ? t("Lessons: {topic}", { topic: inSentence(t(group.title)) }) : t(group.title);
    const cards = group.entries.map((entry) => ({
      element: card(entry),
      words: wordsOf(
        [title, titleOf(entry), lookUp(entry.description), lookUp(entry.note ?? ""), entry.name].join(" "),
      ),
    }));
    const grid = h("div", { class: "cards" }, ...cards.map(({ element }) => element));
    return { isLesson, cards, element: h("section", {}, h("h3", {}, title), grid) };
  });
  let scope: "all" | "lessons" = "all";
  const input = h("input", { type: "search", "aria-label": t("Search scenes and lessons"), placeholder: t("Search") });
  const found = h("p", { role: "status" });
  const scopes = choice(t("Show"), { all: t("Everything"), lessons: t("Lessons") }, (chosen) => {
    scope = chosen;
    filter();
  });

  function filter(): void {
    const wanted = wordsOf(input.value);
    let count = 0;
    for (const { isLesson, cards, element } of shelves) {
      for (const { element, words } of cards) {
        const has = (word: string): boolean => words.some((own) => finds(word, own));
        element.hidden = (scope === "lessons" && !isLesson) || !wanted.every(has);
        count += Number(!element.hidden);
      }
      element.hidden = cards.every(({ element }) => element.hidden);
    }
    own.hidden = scope === "lessons" || wanted.length > 0;
    const results = t("{count, plural, one {# result} other {# results}}", { count });
    setText(found, wanted.length === 0 ? "" : count === 0 ? t("Nothing has those words.") : results);
  }

  input.addEventListener("input", filter);
  scopes.show(scope);
  const own = h("div", {}, works);
  const bar = h("div", { class: "gallery-search" }, h("span", { class: "field-box" }, input), scopes.element, found);
  return {
    element: h("div", { class: "gallery" }, bar, own, ...shelves.map(({ element }) => element)),
    forget() {
      input.value = "";
      filter();
    },
  };
}
