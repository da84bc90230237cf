import blankIcon from "lucide-static/icons/plus.svg";
import deleteIcon from "lucide-static/icons/trash-2.svg";
import restoreIcon from "lucide-static/icons/undo-2.svg";
import type { Desk } from "../desk";
import { MOST_WORKS, type Work } from "../desk/shelf";
import { button, relabel } from "../ui/controls";
import { h } from "../ui/dom";

const WHEN = new Intl.DateTimeFormat(undefined, { month: "short", day: "numeric", hour: "numeric", minute: "2-digit" });
const BLANK = {
  version: 1,
  gravity: [0, -9.81],
  bounds: { min: [0, 0], max: [12.5, 7.5] },
  view: { boundsFollowWindow: true },
};

/** Fills `holder` with the user's own scenes, and a way to begin another. */
export function listWorks(holder: HTMLElement, desk: Desk): void {
  const run = (): void => desk.open({ text: JSON.stringify(BLANK) }, "It");
  const blank = h("li", {}, button({ label: "Empty scene", icon: blankIcon, run }));
  const works = desk.autosave.shelf.list().map((work) => item(work, desk));
  holder.replaceChildren(
    h("h3", {}, "Your work", h("small", {}, `The latest ${MOST_WORKS} are kept in this browser.`)),
    h("ul", { class: "works" }, blank, ...works),
  );
}

function item(work: Work, desk: Desk): HTMLElement {
  const { shelf } = desk.autosave;
  const open = button({ label: work.name, run: () => desk.reopen(work) });
  open.append(h("small", {}, WHEN.format(work.saved)));
  open.removeAttribute("aria-label");

  // A deleted work stays on show until the gallery closes, so that a slip can be taken back.
  const deleting = { label: `Delete ${work.name}`, icon: deleteIcon, compact: true };
  const restoring = { label: `Restore ${work.name}`, icon: restoreIcon, compact: true };
  const toggle = button({
    ...deleting,
    run() {
      open.disabled = !open.disabled;
      if (open.disabled) shelf.remove(work.id);
      else shelf.put(work);
      relabel(toggle, open.disabled ? restoring : deleting);
    },
  });
  return h("li", {}, open, toggle);
}
