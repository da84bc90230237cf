import "./hint.css";
import { msg, t } from "../language";
import type { Sandbox } from "../sandbox";
import { h } from "../ui/dom";

function forTouch(words: string): string {
  const [click, tap] = [
    t(msg("Click", "the verb, as every hint has it")),
    t(msg("Tap", "its stand-in on a touch screen")),
  ];
  return words.replace(click, tap).replace(click.toLowerCase(), tap.toLowerCase());
}

/** One line for a newcomer, which fades at their first touch. A `hint` event on the sandbox gives it other words, or none. */
export function addHint(sandbox: Sandbox): void {
  const { layout } = sandbox;
  const touch = matchMedia("(pointer: coarse)").matches;
  const text = touch
    ? t("Tap to add a ball. Hold to pour.")
    : t("Click to add a ball. Drag to throw one. Hold to pour.");
  const hint = h("p", { class: "hint", "aria-live": "polite" }, text);
  layout.overlay.append(hint);
  const fade = (): boolean => hint.classList.toggle("faded", !layout.stage.classList.contains("coaching"));
  layout.room.addEventListener("pointerdown", fade, { once: true });
  sandbox.addEventListener("hint", (event) => {
    const words: string = (event as CustomEvent).detail;
    if (words) hint.textContent = touch ? forTouch(words) : words;
    layout.stage.classList.toggle("coaching", words !== "");
    fade();
  });
}
