import "./share.css";
import embedIcon from "lucide-static/icons/code-xml.svg";
import saveIcon from "lucide-static/icons/download.svg";
import openIcon from "lucide-static/icons/folder-open.svg";
import pageIcon from "lucide-static/icons/globe.svg";
import pictureIcon from "lucide-static/icons/image.svg";
import linkIcon from "lucide-static/icons/link.svg";
import shareIcon from "lucide-static/icons/share-2.svg";
import videoIcon from "lucide-static/icons/video.svg";
import type { Documents } from "../documents";
import { type Moment, saveFile } from "../documents/capture";
import { msg, t } from "../language";
import type { Sandbox } from "../sandbox";
import { button, choice, command, note } from "../ui/controls";
import { h } from "../ui/dom";
import { copyText } from "../ui/output";
import { offerEmbed } from "./embed";
import { takeScenes } from "./intake";
import { offerLink } from "./links";
import { LONGEST_VIDEO_SECONDS, savePicture, videoRecorder } from "./media";
import { wholeMessage } from "./messages";
import type { Offer } from "./offer";
import { saveScript, saveWebPage } from "./standalone";

/** Links, web pages, files, pictures and videos. */
export function addShare(sandbox: Sandbox, documents: Documents): void {
  const { keys, panels } = sandbox;
  let moment: Moment = "now";
  const outcome = h("div", { role: "status" });
  const forget = (): void => outcome.replaceChildren();
  const opensAt = choice<Moment>(t("Share from"), { now: t("This moment"), start: t("The start") }, (chosen) => {
    moment = chosen;
    forget();
  });

  const row = (...buttons: HTMLElement[]): HTMLElement => h("div", { class: "actions" }, ...buttons);
  const save = (): void => saveFile(sandbox, moment);

  const tell = ({ message }: Error): void => void sandbox.toast.show(message);
  const savePage = (): Promise<void> =>
    saveWebPage(sandbox.status.name, wholeMessage(sandbox, documents, moment)).catch(tell);
  const pageRow = row(button({ label: t("Save as a web page"), icon: pageIcon, run: savePage }));
  const scriptRow = row(
    button({ label: t("Save carom.global.js"), icon: saveIcon, run: () => saveScript().catch(tell) }),
  );

  async function present(name: string, success: string, offer: Promise<Offer>): Promise<void> {
    const copying = copyText(offer.then(({ text, remark }) => text ?? Promise.reject(new Error(remark))));
    const [{ text, remark, needsScript }, copied] = await Promise.all([offer, copying]);
    if (text === undefined) return outcome.replaceChildren(note(remark));
    const field = h("input", { class: "copied", readonly: true, dir: "ltr", "aria-label": name });
    field.value = text;
    field.addEventListener("focus", () => field.select());
    outcome.replaceChildren(field, note(`${copied ? success : t("Copy it from here.")} ${remark}`));
    if (needsScript) outcome.append(scriptRow);
    if (!copied) field.focus();
  }

  const link = (): Promise<void> => present(t("Link"), t("Link copied."), offerLink(sandbox, documents, moment));
  const embed = (): Promise<void> =>
    present("HTML", t("HTML copied."), Promise.resolve(offerEmbed(sandbox, documents, moment)));
  const copyLink = button({ label: t("Copy link"), icon: linkIcon, run: link });
  copyLink.classList.add("primary");
  const content = h(
    "div",
    { class: "share" },
    opensAt.element,
    row(copyLink, button({ label: t("Embed"), icon: embedIcon, run: embed })),
    outcome,
    pageRow,
    h("hr"),
    row(
      button({ label: t("Save file"), icon: saveIcon, run: save }),
      command(keys, { label: t("Open file"), icon: openIcon, key: "Ctrl+O", run: takeScenes(sandbox, documents) }),
    ),
    note(t("You can also drop a file on the page, or paste a scene or a link.")),
    h("hr"),
    row(
      button({ label: t("Save picture"), icon: pictureIcon, run: () => savePicture(sandbox) }),
      button({ label: t("Record video"), icon: videoIcon, run: videoRecorder(sandbox) }),
    ),
    note(t("A video lasts up to {count} seconds.", { count: LONGEST_VIDEO_SECONDS })),
  );
  keys.bind({ key: "Ctrl+S", label: t("Save this moment as a file"), run: () => saveFile(sandbox, "now") });
  const opened = (): void => {
    moment = "now";
    opensAt.show(moment);
    forget();
  };
  panels.add({ label: msg("Share"), icon: shareIcon, key: "Shift+S", content, opened });
  // A link on show would no longer be to this scene.
  sandbox.addEventListener("edit", forget);
  documents.addEventListener("open", forget);
}
