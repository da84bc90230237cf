// The scene, its run and its graphs as text, for whoever cannot see the stage.

import "./words.css";
import { msg, t } from "../../language";
import { h, setText } from "../../ui/dom";
import type { Lab } from "../lab";
import type { Pairs } from "../widgets";
import { outcomeOf } from "./run";

/**
 * Tells a screen reader how each run ended, and shows the panel at a `describe` event on the sandbox. `readings` gives
 * them as the lab shows them.
 */
export function addWords(lab: Lab, readings: () => Pairs): void {
  const { sandbox } = lab;
  const { panels, view, layout } = sandbox;
  const narration = h("p", { class: "unseen narration", "aria-live": "polite" });
  const pointer = h("p", { id: "stage-in-words", hidden: true }, t("Press D for the scene in words."));
  layout.overlay.append(narration, pointer);
  view.canvas.setAttribute("aria-describedby", `${view.canvas.getAttribute("aria-describedby") ?? ""} ${pointer.id}`);

  const content = h("div", { class: "lab words" });
  let redraw: (() => void) | undefined;
  async function build(): Promise<void> {
    const { buildWords } = await import("./panel");
    redraw ??= buildWords(lab, readings, content);
    redraw();
  }
  const panel = { label: msg("In words"), content, opened: () => void build(), closed: () => view.canvas.focus() };
  sandbox.addEventListener("describe", () => (panels.current === panel ? panels.close() : panels.open(panel)));

  let wasPlaying = sandbox.status.playing;
  sandbox.addEventListener("load", () => {
    wasPlaying = sandbox.status.playing;
    setText(narration, "");
    if (panels.current === panel) redraw?.();
  });
  sandbox.watch(({ playing }) => {
    if (playing !== wasPlaying) setText(narration, playing ? t("Running.") : outcomeOf(lab, readings()).join(" "));
    wasPlaying = playing;
    // Words that changed at every frame could not be read.
    if (panels.current === panel && !playing) redraw?.();
  });
}
