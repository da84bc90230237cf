import { GALLERY } from "../documents/catalogue";
import type { Entry } from "../documents/entry";
import { LESSONS } from "../documents/lessons";
import { choice } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { counted } from "../ui/format";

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
    .replace(/[\p{M}'’]/gu, "");
const wordsOf = (text: string): string[] => plain(text).match(/[\p{L}\p{N}]+/gu) ?? [];

/** The user's `works`, the scenes and the lessons by topic, under a search of the last two. */
export function browser(works: HTMLElement, card: (entry: Entry) => HTMLElement): Browser {
  const shelves = [...GALLERY, ...LESSONS].map((group) => {
    const isLesson = LESSONS.includes(group);
    const title = isLesson ? `Lessons: ${group.title.toLowerCase()}` : group.title;
    const cards = group.entries.map((entry) => ({
      element: card(entry),
      words: wordsOf([title, entry.name, entry.description, entry.note].join(" ")),
    }));
    const grid = h("div", { class: "cards" }, ...cards.map(({ element }) => element));
    return { isLesson, cards, element: h("section", {}, h("h3", {}, title), grid) };
  });
  let scope: "all" | "lessons" = "all";
  const input = h("input", { type: "search", "aria-label": "Search scenes and lessons", placeholder: "Search" });
  const found = h("p", { role: "status" });
  const scopes = choice("Show", { all: "Everything", lessons: "Lessons" }, (chosen) => {
    scope = chosen;
    filter();
  });

  function filter(): void {
    const wanted = wordsOf(input.value);
    let count = 0;
    for (const { isLesson, cards, element } of shelves) {
      for (const { element, words } of cards) {
        // A plural finds its singular.
        const has = (word: string): boolean => words.some((own) => own.startsWith(word) || `${own}s` === word);
        element.hidden = (scope === "lessons" && !isLesson) || !wanted.every(has);
        count += Number(!element.hidden);
      }
      element.hidden = cards.every(({ element }) => element.hidden);
    }
    own.hidden = scope === "lessons" || wanted.length > 0;
    setText(found, wanted.length === 0 ? "" : count === 0 ? "Nothing has those words." : counted(count, "result"));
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
