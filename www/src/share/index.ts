import "./share.css";
import embedIcon from "lucide-static/icons/code-xml.svg";
import saveIcon from "lucide-static/icons/download.svg";
import openIcon from "lucide-static/icons/folder-open.svg";
import pictureIcon from "lucide-static/icons/image.svg";
import linkIcon from "lucide-static/icons/link.svg";
import shareIcon from "lucide-static/icons/share-2.svg";
import videoIcon from "lucide-static/icons/video.svg";
import type { Sandbox } from "../sandbox";
import { button, choice } from "../ui/controls";
import { h } from "../ui/dom";
import { type Moment, saveFile } from "./capture";
import type { Desk } from "./desk";
import { takeScenes } from "./intake";
import { type Offer, offerEmbed, offerLink } from "./links";
import { LONGEST_VIDEO_SECONDS, savePicture, videoRecorder } from "./media";

/** Links, files, pictures and videos. */
export function addShare(sandbox: Sandbox, desk: Desk): void {
  const { keys, panels } = sandbox;
  let moment: Moment = "now";
  const outcome = h("div", { role: "status" });
  const forget = (): void => outcome.replaceChildren();
  const opensAt = choice<Moment>("Share from", { now: "This moment", start: "The start" }, (chosen) => {
    moment = chosen;
    forget();
  });
  opensAt.show(moment);

  const command = (label: string, icon: string, run: () => void, key?: string): HTMLElement =>
    button({ label, icon, run, shortcut: key ? { keys, key } : undefined });
  const row = (...buttons: HTMLElement[]): HTMLElement => h("div", { class: "actions" }, ...buttons);
  const note = (text: string): HTMLElement => h("p", { class: "note" }, text);
  const save = (): void => saveFile(sandbox, moment);

  async function present(name: string, { text, remark, preferFile }: Offer): Promise<void> {
    const file = preferFile ? [row(command("Save as a file", saveIcon, save))] : [];
    if (text === undefined) return outcome.replaceChildren(note(remark), ...file);
    const field = h("input", { class: "copied", readonly: true, "aria-label": name });
    field.value = text;
    field.addEventListener("focus", () => field.select());
    const copied = await copy(text);
    outcome.replaceChildren(field, note(`${copied ? `${name} copied.` : "Copy it from here."} ${remark}`), ...file);
    if (!copied) field.focus();
  }

  const copyLink = command("Copy link", linkIcon, async () => present("Link", await offerLink(sandbox, desk, moment)));
  copyLink.classList.add("primary");
  const content = h(
    "div",
    { class: "share" },
    opensAt.element,
    row(
      copyLink,
      command("Embed", embedIcon, () => present("HTML", offerEmbed(sandbox, desk, moment))),
    ),
    outcome,
    h("hr"),
    row(
      command("Save file", saveIcon, save, "Ctrl+S"),
      command("Open file", openIcon, takeScenes(sandbox, desk), "Ctrl+O"),
    ),
    note("You can also drop a file on the page, or paste a scene or a link."),
    h("hr"),
    row(
      command("Save picture", pictureIcon, () => savePicture(sandbox)),
      command("Record video", videoIcon, videoRecorder(sandbox)),
    ),
    note(`A video lasts up to ${LONGEST_VIDEO_SECONDS} seconds.`),
  );
  panels.add({ label: "Share", icon: shareIcon, key: "Shift+S", content, opened: forget });
  // A link on show would no longer be to this scene.
  for (const change of ["load", "edit"]) sandbox.addEventListener(change, forget);
}

/** Whether the browser allowed it. */
async function copy(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
    return true;
  } catch {
    return false;
  }
}
