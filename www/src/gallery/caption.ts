import "./caption.css";
import type { Documents } from "../documents";
import { startsOf } from "../documents/catalogue";
import type { Source } from "../documents/open-work";
import type { Sandbox } from "../sandbox";
import { choice } from "../ui/controls";
import { h, setText } from "../ui/dom";

/** Over the stage: the scene's line until the user changes something, its note, its other starts, and its tally. */
export function addCaption(sandbox: Sandbox, documents: Documents): void {
  const { world } = sandbox.view;
  const [line, starts, tally] = [h("p", { class: "line" }), h("div", { class: "starts" }), h("p", { class: "tally" })];
  const note = h("p", { class: "line note" });
  const caption = h("div", { class: "caption", hidden: true }, line, note, starts, tally);
  sandbox.layout.placeBar.parentElement?.after(caption);

  function chooser(source: Source, names: string[]): HTMLElement {
    const labels = Object.fromEntries(names.entries());
    const control = choice("Start", labels, (index) => {
      // The first start of a gallery scene is the scene as it is written.
      documents.openStart(source.entry && index === "0" ? undefined : labels[index]);
      starts.querySelector<HTMLElement>(":checked")?.focus();
    });
    control.show(source.start ? String(names.indexOf(source.start)) : source.entry ? "0" : null);
    return control.element;
  }

  function showNote(): void {
    const about = world.about();
    const isInLab = sandbox.panels.current?.label === "Lab" && (about.lab?.tab ?? "measure") === "measure";
    setText(note, isInLab ? "" : (about.note?.trim() ?? ""));
    caption.hidden = ![line, note, starts].some((part) => part.hasChildNodes());
  }

  documents.addEventListener("open", () => {
    const { source } = documents;
    const names = source ? startsOf(source.text) : [];
    setText(line, world.about().description ?? "");
    line.classList.remove("faded");
    starts.replaceChildren(...(source && names.length > 0 ? [chooser(source, names)] : []));
    showNote();
  });
  // Going from one panel to another brings no frame.
  new MutationObserver(showNote).observe(sandbox.layout.panelBar, {
    subtree: true,
    attributeFilter: ["aria-expanded"],
  });
  sandbox.addEventListener("edit", () => line.classList.add("faded"));
  sandbox.watch(({ balls }) => {
    showNote();
    const kind = documents.source?.entry?.tally;
    const impacts = kind === "impacts" && world.totals().impacts;
    const counted = impacts === false ? `${balls} left` : `${impacts} ${impacts === 1 ? "impact" : "impacts"}`;
    setText(tally, kind ? counted : "");
  });
}
