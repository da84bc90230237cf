import "./hint.css";
import type { Sandbox } from "../sandbox";
import { h } from "../ui/dom";

/** One line for a newcomer, which fades at their first touch. */
export function addHint({ layout }: Sandbox): void {
  const touch = matchMedia("(pointer: coarse)").matches;
  const text = touch ? "Tap to add a ball. Hold to pour." : "Click to add a ball. Drag to throw one. Hold to pour.";
  const hint = h("p", { class: "hint" }, text);
  layout.overlay.append(hint);
  layout.room.addEventListener("pointerdown", () => hint.classList.add("faded"), { once: true });
}
