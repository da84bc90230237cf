import "./gallery.css";
import moreIcon from "lucide-static/icons/chevron-down.svg";
import type { Documents } from "../documents";
import { type Entry, startsOf, withStart } from "../documents/catalogue";
import { lookUp, t } from "../language";
import { type Sandbox, type Status, titleOf } from "../sandbox";
import { nameKey } from "../ui/controls";
import { dialog } from "../ui/dialog";
import { h, icon, setText } from "../ui/dom";
import { keyLabel } from "../ui/key-names";
import { browser } from "./browser";
import { addCaption } from "./caption";
import { offerSmallerCounts } from "./pace";
import { Thumbnails } from "./thumbnails";
import { works } from "./works";

const KEY = "Shift+G";
/** A phone shows a long name, or one with a long word, in smaller letters. */
const LONG_NAME = /.{15}|\S{11}/;

/** Says which scene this is, and opens the gallery of all the others. */
export function addGallery(sandbox: Sandbox, documents: Documents): void {
  let show: (() => void) | undefined;
  const open = (): void => {
    show ??= buildGallery(sandbox, documents);
    show();
  };
  const name = h("span", { class: "scene-name", dir: "auto" });
  const opener = h(
    "button",
    { type: "button", class: "button place", title: `${t("Gallery")} (${keyLabel(KEY)})`, "aria-haspopup": "dialog" },
    h("span", { class: "unseen" }, `${t("Gallery")}: `),
    name,
    icon(moreIcon),
  );
  nameKey(opener, KEY);
  opener.addEventListener("click", open);
  sandbox.keys.bind({ key: KEY, label: t("Gallery"), run: open });
  sandbox.layout.placeBar.append(h("h1", { class: "brand" }, "Carom"), opener);
  const retitle = (status: Status): void => {
    setText(name, titleOf(status));
    name.classList.toggle("long", LONG_NAME.test(titleOf(status)));
    if (isOpened && document.title !== `${titleOf(status)} · Carom`) document.title = `${titleOf(status)} · Carom`;
  };
  let isOpened = false;
  sandbox.watch(retitle);
  documents.addEventListener("open", () => {
    isOpened = true;
    retitle(sandbox.status);
  });
  documents.addEventListener("works", open);
  addCaption(sandbox, documents);
  offerSmallerCounts(sandbox, documents);
}

/** Returns a function that shows it. */
function buildGallery(sandbox: Sandbox, documents: Documents): () => void {
  const thumbnails = new Thumbnails();
  const cards = new Map<Entry, HTMLElement>();

  function card(entry: Entry): HTMLElement {
    const element = h(
      "button",
      { type: "button", "aria-describedby": `line-${entry.id}` },
      h("span", { class: "picture" }, thumbnails.add({ steps: entry.steps, scene: () => smallest(entry) })),
      h("strong", {}, titleOf(entry)),
    );
    element.addEventListener("click", () => {
      gallery.close();
      documents.open({ text: entry.text, entry }, titleOf(entry));
    });
    cards.set(entry, element);
    return h("div", { class: "card" }, element, h("p", { id: `line-${entry.id}` }, lookUp(entry.description)));
  }

  const own = works(sandbox, documents, thumbnails);
  const shelves = browser(own.element, card);
  const gallery = dialog(t("Gallery"), shelves.element);
  const markCurrent = (): void => {
    for (const [entry, element] of cards)
      element.setAttribute("aria-current", String(entry === documents.source?.entry));
  };
  // A scene may also arrive by a drop, a paste or the browser's Back, or take the place of a work that is deleted.
  documents.addEventListener("open", () => (own.isBusy() ? markCurrent() : gallery.close()));
  return () => {
    void own.show();
    markCurrent();
    if (!gallery.open) shelves.forget();
    if (!gallery.open) gallery.showModal();
  };
}

function smallest({ text, big }: Entry): string {
  return withStart(text, big ? startsOf(text).at(-1) : undefined);
}
