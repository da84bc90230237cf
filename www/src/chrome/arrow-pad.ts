import "./arrow-pad.css";
import downIcon from "lucide-static/icons/arrow-down.svg";
import leftIcon from "lucide-static/icons/arrow-left.svg";
import rightIcon from "lucide-static/icons/arrow-right.svg";
import upIcon from "lucide-static/icons/arrow-up.svg";
import thrustIcon from "lucide-static/icons/flame.svg";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { h, icon } from "../ui/dom";

/** Buttons that stand in for the arrow keys on a touch screen, while there is a ship or a motor that they work. */
export function addArrowPad(sandbox: Sandbox): void {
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

  const ship = [
    arrow(t("Turn left"), leftIcon, "ArrowLeft"),
    arrow(t("Turn right"), rightIcon, "ArrowRight"),
    arrow(t("Thrust"), thrustIcon, "ArrowUp"),
  ];
  const motors = [
    arrow(t("Left"), leftIcon, "ArrowLeft"),
    arrow(t("Right"), rightIcon, "ArrowRight"),
    arrow(t("Up"), upIcon, "ArrowUp"),
    arrow(t("Down"), downIcon, "ArrowDown"),
  ];
  const pad = h("div", { class: "arrow-pad", role: "group", "aria-label": t("Steer") }, ...ship, ...motors);
  sandbox.layout.overlay.append(pad);
  // While a machine is being built, its buttons would only be in the way.
  sandbox.watch((status) => {
    const shown = status.ship ? ship : motors.filter((_, index) => status.playing && status.arrows[index]);
    for (const element of [...ship, ...motors]) {
      element.hidden = !shown.includes(element);
      // One for each thumb.
      element.classList.toggle("apart", element === shown[Math.ceil(shown.length / 2)]);
    }
    pad.classList.toggle("raised", !status.ship);
    pad.hidden = shown.length === 0;
  });
}
