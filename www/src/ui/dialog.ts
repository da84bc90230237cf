import "./dialog.css";
import closeIcon from "lucide-static/icons/x.svg";
import { t } from "../language";
import { button } from "./controls";
import { h } from "./dom";

/** A window over the whole page, and a sheet on a phone. Escape and a click outside close it. */
export function dialog(title: string, content: HTMLElement): HTMLDialogElement {
  const close = button({ label: t("Close"), icon: closeIcon, compact: true, run: () => element.close() });
  const element: HTMLDialogElement = h(
    "dialog",
    { class: "dialog", "aria-label": title },
    h("div", { class: "dialog-head" }, h("h2", {}, title), close),
    h("div", { class: "dialog-body", tabindex: 0, autofocus: true, role: "group", "aria-label": title }, content),
  );
  element.addEventListener("click", ({ target }) => target === element && element.close());
  // The page's shortcuts would act on what lies behind. A dialog that has just closed may still have the focus.
  element.addEventListener("keydown", (event) => element.open && event.stopPropagation());
  document.body.append(element);
  return element;
}
