import "./more.css";
import codeIcon from "lucide-static/icons/code.svg";
import moreIcon from "lucide-static/icons/ellipsis.svg";
import keysIcon from "lucide-static/icons/keyboard.svg";
import { MESSAGE_ID } from "../documents/message";
import type { Sandbox } from "../sandbox";
import { choice, command, note, relabel } from "../ui/controls";
import { dialog } from "../ui/dialog";
import { h } from "../ui/dom";
import { keyList } from "./key-list";
import { showTheme, storedTheme, storeTheme, THEMES } from "./theme";

/** The theme, and the list of keys. */
export function addMore({ runner, keys, panels }: Sandbox): void {
  const theme = choice("Theme", THEMES, (chosen) => {
    showTheme(chosen);
    storeTheme(chosen);
  });
  theme.show(storedTheme());
  addEventListener("carom-theme", () => runner.restyle());

  let list: HTMLDialogElement | undefined;
  function showKeys(): void {
    // Made late, when every feature has bound its keys.
    list ??= dialog("Keys", keyList(keys.bindings));
    list.showModal();
  }

  const examples = h("a", { class: "button", href: "examples/index.html", target: "_blank" });
  relabel(examples, { label: "Examples for web developers", icon: codeIcon });
  const content = h(
    "div",
    { class: "more" },
    theme.element,
    command(keys, { label: "List the keys", icon: keysIcon, key: "?", run: showKeys }),
    // A page that was saved as one file has no site round it.
    ...(document.getElementById(MESSAGE_ID) ? [] : [examples]),
    h("hr"),
    note("Carom runs on your own device. Nothing that you make is sent anywhere."),
  );
  const face = { label: "More", icon: moreIcon };
  relabel(panels.add({ ...face, content }), { ...face, compact: true });
}
