import copyIcon from "lucide-static/icons/copy.svg";
import renameIcon from "lucide-static/icons/pencil.svg";
import deleteIcon from "lucide-static/icons/trash-2.svg";
import restoreIcon from "lucide-static/icons/undo-2.svg";
import type { Documents } from "../documents";
import { duplicate, remove, rename } from "../documents/manage";
import { type Sandbox, titleOf } from "../sandbox";
import type { Card } from "../store/records";
import { button, type Control, relabel } from "../ui/controls";
import { h, setText } from "../ui/dom";
import type { Thumbnails } from "./thumbnails";

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });

/** What a card is handed by the list that it stands in. */
export interface SavedWorks {
  sandbox: Sandbox;
  documents: Documents;
  thumbnails: Thumbnails;
  /** Makes a change, says so if it fails, and brings the list up to date. */
  attempt(change: () => Promise<void>): Promise<void>;
}

/** One stored work: its picture and name, which open it, and what else can be done with it. */
export function workCard({ sandbox, documents, thumbnails, attempt }: SavedWorks, first: Card): Control<Card> {
  let card = first;
  const { id } = card;
  const picture = thumbnails.add({ steps: 0, scene: async () => (await documents.store.contents(id)).sketch });
  const [name, when] = [h("strong"), h("small")];
  const open = h("button", { type: "button" }, h("span", { class: "picture" }, picture), name, when);
  open.addEventListener("click", () => void documents.reopen(id));

  const field = h("input", {
    type: "text",
    "aria-label": "Name",
    placeholder: "Untitled",
    enterkeyhint: "done",
    hidden: true,
  });
  field.addEventListener("blur", () => {
    const typed = field.value.trim() || null;
    if (!field.hidden && typed !== card.name) void attempt(() => rename(sandbox, documents, id, typed));
    field.hidden = true;
  });
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") field.value = card.name ?? "";
    renamer.focus();
  });

  const action = (run: () => void): HTMLButtonElement => button({ label: "", once: true, run });
  const renamer = action(() => {
    Object.assign(field, { value: card.name ?? "", hidden: false }).select();
    field.focus();
  });
  const copier = action(() => void attempt(() => duplicate(documents, card)));
  const deleter = action(() => {
    void attempt(() => (card.deleted ? documents.store.change(id, { deleted: undefined }) : remove(documents, id)));
  });
  const element = h(
    "li",
    { class: "card work" },
    open,
    field,
    h("div", { class: "work-actions" }, renamer, copier, deleter),
  );

  return {
    element,
    show(shown) {
      card = shown;
      const [title, isDeleted] = [titleOf(card), card.deleted !== undefined];
      setText(name, title);
      setText(when, isDeleted ? "Deleted" : card.saved ? WHEN.format(card.saved) : "Trials");
      open.setAttribute("aria-current", String(id === documents.current.id));
      open.disabled = renamer.disabled = copier.disabled = isDeleted;
      relabel(renamer, { label: `Rename ${title}`, icon: renameIcon, compact: true });
      relabel(copier, { label: `Duplicate ${title}`, icon: copyIcon, compact: true });
      const [verb, icon] = isDeleted ? ["Restore", restoreIcon] : ["Delete", deleteIcon];
      relabel(deleter, { label: `${verb} ${title}`, icon, compact: true });
    },
  };
}
