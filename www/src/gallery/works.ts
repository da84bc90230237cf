import "./works.css";
import saveIcon from "lucide-static/icons/download.svg";
import blankIcon from "lucide-static/icons/plus.svg";
import type { Documents } from "../documents";
import { BLANK } from "../documents/catalogue";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { writeArchive } from "../store/archive";
import { DAYS_RESTORABLE } from "../store/database";
import type { Card } from "../store/records";
import { button } from "../ui/controls";
import { h, icon, setText } from "../ui/dom";
import { download, MOST_FILE_BYTES } from "../ui/output";
import type { Thumbnails } from "./thumbnails";
import { type SavedWorks, workCard } from "./work-card";

/** So many works are shown until all are asked for, so that the scenes below stay within reach. */
const FIRST_FEW = 9;

export interface Works {
  element: HTMLElement;
  /** Lists what is stored now. */
  show(): Promise<void>;
  /** Whether a change to a work is under way. */
  isBusy(): boolean;
}

/** The user's own works, and a way to begin another. */
export function works(sandbox: Sandbox, documents: Documents, thumbnails: Thumbnails): Works {
  const { store } = documents;
  const [state, list, trash] = [h("small"), h("ul", { class: "cards works" }), h("ul", { class: "cards works" })];
  const saveAll = button({
    label: t("Save all as a file"),
    icon: saveIcon,
    run: () => void savedWorks.attempt(saveArchive),
  });
  const more = button({ label: t("Show all"), run: () => showAll() });
  // Until the store has said what it holds.
  saveAll.hidden = more.hidden = true;
  const empty = button({ label: t("Delete for good"), run: () => void savedWorks.attempt(emptyTrash) });
  const summary = h("summary");
  const bin = h("details", { class: "trash", hidden: true }, summary, trash, empty);
  const element = h(
    "div",
    {},
    h("div", { class: "works-head" }, h("h3", {}, t("Your work"), state), saveAll),
    list,
    more,
    bin,
  );
  /** The ids in the list. One that is deleted keeps its place until the gallery closes, so that a slip is soon mended. */
  let placed: string[] = [];
  let [most, changes] = [FIRST_FEW, 0];
  const cards = new Map<string, ReturnType<typeof workCard>>();

  const savedWorks: SavedWorks = {
    sandbox,
    documents,
    thumbnails,
    async attempt(change) {
      changes++;
      await change().catch((error: Error) =>
        sandbox.toast.show(t("That did not work: {reason}.", { reason: error.message })),
      );
      changes--;
      await refresh();
    },
  };

  const blank = h(
    "button",
    { type: "button" },
    h("span", { class: "picture" }, icon(blankIcon)),
    h("strong", {}, t("Empty scene")),
  );
  blank.addEventListener("click", () => documents.open({ text: JSON.stringify(BLANK) }, t("It")));
  const blankCard = h("li", { class: "card blank" }, blank);

  function cardOf(card: Card): HTMLElement {
    const view = cards.get(card.id) ?? workCard(savedWorks, card);
    cards.set(card.id, view);
    view.show(card);
    return view.element;
  }

  async function refresh(): Promise<void> {
    const all = (await store.cards()).filter(({ listed }) => listed);
    const fresh = all.filter(({ id, deleted }) => !deleted && !placed.includes(id));
    placed = [...fresh.map(({ id }) => id), ...placed];
    const shown = placed.flatMap((id) => all.filter((card) => card.id === id));
    const binned = all.filter(({ id }) => !placed.includes(id));
    fill(list, [blankCard, ...shown.slice(0, most).map(cardOf)]);
    fill(trash, binned.map(cardOf));
    more.hidden = shown.length <= most;
    saveAll.hidden = shown.every(({ deleted }) => deleted);
    bin.hidden = binned.length === 0;
    setText(summary, t("Deleted in the last {days} days ({count})", { days: DAYS_RESTORABLE, count: binned.length }));
    const kept = shown.length > 0 ? t("Kept in this browser.") : t("What you build will be here.");
    setText(state, store.problem ? t("Not all of it is stored: {reason}.", { reason: store.problem }) : kept);
  }

  function showAll(): void {
    const first = most + 1;
    most = Number.POSITIVE_INFINITY;
    void refresh().then(() => list.children[first]?.querySelector("button")?.focus());
  }

  async function saveArchive(): Promise<void> {
    const archive = await writeArchive(store);
    if (archive.size > MOST_FILE_BYTES) {
      throw new Error(
        t("together they pass the limit of {size} MB for a file. Save the largest singly", {
          size: MOST_FILE_BYTES / 1e6,
        }),
      );
    }
    download("Carom works", archive, "json");
  }

  async function emptyTrash(): Promise<void> {
    blank.focus();
    await store.sweep(opened);
  }

  let opened = 0;
  return {
    element,
    async show() {
      [placed, most, opened, bin.open] = [[], FIRST_FEW, Date.now(), false];
      await documents.autosave.save();
      await store.collectNotes();
      await store.sweep();
      cards.clear();
      await refresh();
    },
    isBusy: () => changes > 0,
  };
}

/** Moves no child that is in its place already, as that would take the focus from it. */
function fill(parent: HTMLElement, children: HTMLElement[]): void {
  for (const child of [...parent.children]) if (!children.includes(child as HTMLElement)) child.remove();
  children.forEach((child, index) => {
    if (parent.children[index] !== child) parent.insertBefore(child, parent.children[index] ?? null);
  });
}
