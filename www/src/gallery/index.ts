import "./gallery.css";
import moreIcon from "lucide-static/icons/chevron-down.svg";
import type { Desk } from "../desk";
import { type Entry, GALLERY } from "../desk/catalogue";
import { type Sandbox, titleOf } from "../sandbox";
import { dialog } from "../ui/dialog";
import { h, icon, setText } from "../ui/dom";
import { addCaption } from "./caption";
import { offerSmallerCounts } from "./pace";
import { Thumbnails } from "./thumbnails";
import { listWorks } from "./works";

const KEY = "Shift+G";

/** Says which scene this is, and opens the gallery of all the others. */
export function addGallery(sandbox: Sandbox, desk: Desk): void {
  let show: (() => void) | undefined;
  const open = (): void => {
    show ??= buildGallery(desk);
    show();
  };
  const name = h("span", { class: "scene-name" });
  const opener = h(
    "button",
    { type: "button", class: "button place", title: `Gallery (${KEY})`, "aria-haspopup": "dialog" },
    h("span", { class: "unseen" }, "Gallery: "),
    name,
    icon(moreIcon),
  );
  opener.setAttribute("aria-keyshortcuts", KEY);
  opener.addEventListener("click", open);
  sandbox.keys.bind({ key: KEY, label: "Gallery", run: open });
  sandbox.layout.placeBar.append(h("h1", { class: "brand" }, "Carom"), opener);
  sandbox.watch((status) => setText(name, titleOf(status)));
  desk.addEventListener("open", () => {
    document.title = `${titleOf(sandbox.status)} · Carom`;
  });
  addCaption(sandbox, desk);
  offerSmallerCounts(sandbox, desk);
}

/** Returns a function that shows it. */
function buildGallery(desk: Desk): () => void {
  const thumbnails = new Thumbnails();
  const cards = new Map<Entry, HTMLElement>();

  function card(entry: Entry): HTMLElement {
    const element = h(
      "button",
      { type: "button", "aria-describedby": `line-${entry.id}` },
      h("span", { class: "picture" }, thumbnails.add(entry)),
      h("strong", {}, entry.name),
    );
    element.addEventListener("click", () => {
      gallery.close();
      desk.open({ text: entry.text, entry }, entry.name);
    });
    cards.set(entry, element);
    return h("div", { class: "card" }, element, h("p", { id: `line-${entry.id}` }, entry.description));
  }

  const works = h("div");
  const groups = GALLERY.map(({ title, entries }) =>
    h("section", {}, h("h3", {}, title), h("div", { class: "cards" }, ...entries.map(card))),
  );
  const gallery = dialog("Gallery", h("div", { class: "gallery" }, works, ...groups));
  // A scene may also arrive by a drop, a paste or the browser's Back.
  desk.addEventListener("open", () => gallery.close());
  return () => {
    listWorks(works, desk);
    for (const [entry, element] of cards) element.setAttribute("aria-current", String(entry === desk.source?.entry));
    gallery.showModal();
  };
}
