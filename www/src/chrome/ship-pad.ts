import "./ship-pad.css";
import leftIcon from "lucide-static/icons/arrow-left.svg";
import rightIcon from "lucide-static/icons/arrow-right.svg";
import thrustIcon from "lucide-static/icons/flame.svg";
import type { Sandbox } from "../sandbox";
import { h, icon } from "../ui/dom";

/** Buttons that stand in for the arrow keys on a touch screen, while there is a ship. */
export function addShipPad(sandbox: Sandbox): void {
  function arrow(label: string, svg: string, key: string): HTMLElement {
    const element = h("button", { type: "button", class: "button", "aria-label": label }, icon(svg));
    const hold = (held: boolean): void => {
      sandbox.runner.holdKey(key, held);
      element.setAttribute("aria-pressed", String(held));
    };
    element.addEventListener("pointerdown", () => hold(true));
    element.addEventListener("keydown", (event) => (event.key === " " || event.key === "Enter") && hold(true));
    for (const end of ["pointerup", "pointercancel", "pointerleave", "keyup", "blur"]) {
      element.addEventListener(end, () => hold(false));
    }
    element.addEventListener("contextmenu", (event) => event.preventDefault());
    return element;
  }

  const pad = h(
    "div",
    { class: "ship-pad", role: "group", "aria-label": "Steer the ship" },
    arrow("Turn left", leftIcon, "ArrowLeft"),
    arrow("Turn right", rightIcon, "ArrowRight"),
    arrow("Thrust", thrustIcon, "ArrowUp"),
  );
  sandbox.layout.overlay.append(pad);
  sandbox.watch(({ steerable }) => pad.toggleAttribute("hidden", !steerable));
}
