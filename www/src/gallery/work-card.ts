import copyIcon from "lucide-static/icons/copy.svg";
import renameIcon from "lucide-static/icons/pencil.svg";
import deleteIcon from "lucide-static/icons/trash-2.svg";
import restoreIcon from "lucide-static/icons/undo-2.svg";
import type { Documents } from "../documents";
import { duplicate, remove, rename } from "../documents/manage";
import { dateLocale, t } from "../language";
import { type Sandbox, titleOf } from "../sandbox";
import type { Card } from "../store/records";
import { button, type Control, relabel } from "../ui/controls";
import { h, setText } from "../ui/dom";
import type { Thumbnails } from "./thumbnails";

const WHEN = { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" } as const;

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
  const nameShown = (): string | null => card.name && titleOf(card);
  const picture = thumbnails.add({ steps: 0, scene: async () => (await documents.store.contents(id)).sketch });
  const [name, when] = [h("strong"), h("small")];
  const open = h("button", { type: "button" }, h("span", { class: "picture" }, picture), name, when);
  open.addEventListener("click", () => void documents.reopen(id));

  const field = h("input", {
    type: "text",
    dir: "auto",
    "aria-label": t("Name"),
    placeholder: t("Untitled"),
    enterkeyhint: "done",
    hidden: true,
  });
  field.addEventListener("blur", () => {
    const typed = field.value.trim() || null;
    if (!field.hidden && typed !== nameShown()) void attempt(() => rename(sandbox, documents, id, typed));
    field.hidden = true;
  });
  field.addEventListener("keydown", (event) => {
    if (event.isComposing || (event.key !== "Enter" && event.key !== "Escape")) return;
    event.preventDefault();
    if (event.key === "Escape") field.value = nameShown() ?? "";
    renamer.focus();
  });

  const action = (run: () => void): HTMLButtonElement => button({ label: "", once: true, run });
  const renamer = action(() => {
    Object.assign(field, { value: nameShown() ?? "", hidden: false }).select();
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
      setText(
        when,
        isDeleted ? t("Deleted") : card.saved ? new Date(card.saved).toLocaleString(dateLocale(), WHEN) : t("Trials"),
      );
      open.setAttribute("aria-current", String(id === documents.current.id));
      open.disabled = renamer.disabled = copier.disabled = isDeleted;
      relabel(renamer, { label: t("Rename {title}", { title }), icon: renameIcon, compact: true });
      relabel(copier, { label: t("Duplicate {title}", { title }), icon: copyIcon, compact: true });
      const [label, icon] = isDeleted
        ? [t("Restore {title}", { title }), restoreIcon]
        : [t("Delete {title}", { title }), deleteIcon];
      relabel(deleter, { label, icon, compact: true });
    },
  };
}
