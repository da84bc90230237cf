import type { Documents } from "../documents";
import { sourceAt } from "../documents/tab";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { isArchive, readArchive } from "../store/archive";
import { h } from "../ui/dom";
import { MOST_FILE_BYTES } from "../ui/output";

declare global {
  interface Window {
    /** The files that the system has opened with the installed app. */
    launchQueue?: { setConsumer(take: (launch: { files: FileSystemFileHandle[] }) => void): void };
  }
}

/** Lets a scene be dropped or pasted on the page, or opened with the app. Returns a function that asks for a file. */
export function takeScenes({ layout, toast }: Sandbox, documents: Documents): () => void {
  async function openFile(file: File): Promise<void> {
    const what = t("“{name}”", { name: file.name });
    try {
      const text = await textOf(file);
      if (!isArchive(text)) return documents.open({ text }, what);
      const added = await readArchive(documents.store, text);
      documents.dispatchEvent(new Event("works"));
      toast.show(
        added > 0
          ? t("Added {count, plural, one {# work} other {# works}} from {file}.", { count: added, file: what })
          : t("Every work in {file} is here already.", { file: what }),
      );
    } catch (error) {
      documents.refuse(what, error);
    }
  }

  async function openText(text: string): Promise<void> {
    if (text.startsWith("{")) return documents.open({ text }, t("This scene"));
    try {
      const source = await sourceAt(/#.*/s.exec(text)?.[0] ?? "");
      if (!source) throw new Error(t("it is neither a scene nor a link to one"));
      documents.open(source, t("This link"));
    } catch (error) {
      documents.refuse(t("This text"), error);
    }
  }

  function take(event: Event, data: DataTransfer | null): void {
    const [file, text] = [data?.files[0], data?.getData("text/plain").trim()];
    const typing = event.target instanceof Element && event.target.matches(TEXT_FIELD);
    if (!file && (!text || typing)) return;
    event.preventDefault();
    void (file ? openFile(file) : openText(text ?? ""));
  }

  const target = h("div", { class: "drop-target", hidden: true }, t("Drop a scene to open it"));
  layout.overlay.append(target);
  addEventListener("dragover", (event) => {
    event.preventDefault();
    target.hidden = !event.dataTransfer?.types.includes("Files");
  });
  for (const name of ["dragleave", "drop"]) addEventListener(name, () => target.toggleAttribute("hidden", true));
  addEventListener("drop", (event) => take(event, event.dataTransfer));
  document.addEventListener("paste", (event) => take(event, event.clipboardData));

  // The latest work opens first, and would take the file's place.
  void documents.started.then(() =>
    window.launchQueue?.setConsumer(async ({ files: [handle] }) => handle && openFile(await handle.getFile())),
  );

  const picker = h("input", { type: "file", accept: ".json,application/json", hidden: true });
  layout.overlay.append(picker);
  picker.addEventListener("change", () => {
    const file = picker.files?.[0];
    if (file) void openFile(file);
    // So that choosing the same file again is a change too.
    picker.value = "";
  });
  return () => picker.click();
}

const TEXT_FIELD = "textarea, input:not([type=range], [type=radio], [type=checkbox])";

async function textOf(file: File): Promise<string> {
  if (file.size > MOST_FILE_BYTES) {
    throw new Error(t("it is larger than the limit of {size} MB", { size: MOST_FILE_BYTES / 1e6 }));
  }
  const bytes = await file.arrayBuffer();
  try {
    return new TextDecoder("utf-8", { fatal: true }).decode(bytes);
  } catch (cause) {
    throw new Error(t("it is not UTF-8 text. A scene is a JSON file, saved as UTF-8"), { cause });
  }
}
