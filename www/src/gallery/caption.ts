import "./caption.css";
import type { Documents } from "../documents";
import { plainStartOf, startsOf } from "../documents/catalogue";
import type { Source } from "../documents/open-work";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { choice } from "../ui/controls";
import { h, setText } from "../ui/dom";

/** Over the stage: the scene's line until the user changes something, its note, its other starts, and its tally. */
export function addCaption(sandbox: Sandbox, documents: Documents): void {
  const { world } = sandbox.view;
  const [line, starts, tally] = [
    h("p", { class: "line", dir: "auto" }),
    h("div", { class: "starts" }),
    h("p", { class: "tally" }),
  ];
  const note = h("p", { class: "line note", dir: "auto" });
  const caption = h("div", { class: "caption", hidden: true }, line, note, starts, tally);
  sandbox.layout.placeBar.parentElement?.after(caption);

  function chooser(source: Source, names: string[]): HTMLElement {
    const labels = Object.fromEntries(names.map((name) => sandbox.wording(name, "start")).entries());
    const plain = source.entry && plainStartOf(source.text);
    const control = choice(t("Start"), labels, (index) => {
      const name = names[Number(index)];
      documents.openStart(name === plain ? undefined : name);
      starts.querySelector<HTMLElement>(":checked")?.focus();
    });
    const shown = source.start ?? plain;
    control.show(shown ? String(names.indexOf(shown)) : null);
    return control.element;
  }

  function showNote(): void {
    const about = world.about();
    const isInLab = sandbox.panels.current?.label.english === "Lab" && (about.lab?.tab ?? "measure") === "measure";
    setText(note, isInLab ? "" : sandbox.wording(about.note ?? "").trim());
    caption.hidden = ![line, note, starts].some((part) => part.hasChildNodes());
  }

  documents.addEventListener("open", () => {
    const { source } = documents;
    const names = source ? startsOf(source.text) : [];
    setText(line, sandbox.wording(world.about().description ?? ""));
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
    if (kind === "balls") setText(tally, t("{count} left", { count: balls }));
    else if (!kind) setText(tally, "");
    else
      setText(
        tally,
        t("{count, plural, one {{count} impact} other {{count} impacts}}", { count: world.totals().impacts }),
      );
  });
}
