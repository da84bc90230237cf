import "./more.css";
import codeIcon from "lucide-static/icons/code.svg";
import moreIcon from "lucide-static/icons/ellipsis.svg";
import keysIcon from "lucide-static/icons/keyboard.svg";
import wordsIcon from "lucide-static/icons/text.svg";
import type { Documents } from "../documents";
import { MESSAGE_ID } from "../documents/message";
import { msg, t, translated } from "../language";
import type { Sandbox } from "../sandbox";
import { choice, command, note, relabel } from "../ui/controls";
import { dialog } from "../ui/dialog";
import { h } from "../ui/dom";
import { keyList } from "./key-list";
import { languageMenu } from "./language";
import { showTheme, storedTheme, storeTheme, THEMES } from "./theme";

/** The language, the theme, and the list of keys. */
export function addMore(sandbox: Sandbox, documents: Documents): void {
  const { runner, keys, panels } = sandbox;
  const theme = choice(t("Theme"), translated(THEMES), (chosen) => {
    showTheme(chosen);
    storeTheme(chosen);
  });
  theme.show(storedTheme());
  addEventListener("carom-theme", () => runner.restyle());

  let list: HTMLDialogElement | undefined;
  function showKeys(): void {
    // Made late, when every feature has bound its keys.
    list ??= dialog(t("Keys"), keyList(keys.bindings));
    list.showModal();
  }

  const describe = (): void => void sandbox.dispatchEvent(new Event("describe"));
  const examples = h("a", { class: "button", href: "examples/index.html", target: "_blank" });
  relabel(examples, { label: t("Examples for web developers"), icon: codeIcon });
  const content = h(
    "div",
    { class: "more" },
    languageMenu(sandbox, documents, () => panels.open(panel)),
    theme.element,
    command(keys, { label: t("List the keys"), icon: keysIcon, key: "?", run: showKeys }),
    command(keys, { label: t("Describe in words"), icon: wordsIcon, key: "D", run: describe }),
    // A page that was saved as one file has no site round it.
    ...(document.getElementById(MESSAGE_ID) ? [] : [examples]),
    h("hr"),
    note(t("Carom runs on your own device. Nothing that you make is sent anywhere.")),
  );
  const panel = { label: msg("More"), icon: moreIcon, content };
  relabel(panels.add(panel), { label: t(panel.label), icon: moreIcon, compact: true });
}
