import { t } from "./language";
import type { Sandbox } from "./sandbox";
import { h } from "./ui/dom";

/** Covers the page with a plain message. The first one stays: later failures follow from it. */
export function showFailure(title: string, detail: string): void {
  const failure = document.getElementById("failure");
  if (!failure?.hidden) return;
  failure.replaceChildren(h("h1", {}, title), h("p", {}, detail));
  failure.hidden = false;
  for (const part of document.body.children) part.toggleAttribute("inert", part !== failure);
}

export function watchForCrashes({ runner }: Sandbox): void {
  const crash = (cause: string): void =>
    showFailure(
      t("Carom has stopped"),
      `${t("This is a fault in Carom. Reload the page to start again.")}\n\n${cause}`,
    );
  addEventListener("carom-panic", (event) => crash((event as CustomEvent<string>).detail));
  // Running out of memory traps with no panic.
  addEventListener("error", (event) => runner.crashed && crash(event.message));
}
