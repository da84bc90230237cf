import "./legend.css";
import type { Sandbox } from "../sandbox";
import { h, setText } from "../ui/dom";

const TITLES = { speed: "Speed (m/s)", mass: "Mass (kg)" };

/** Says what the colours mean, while they show speed or mass. */
export function addLegend(sandbox: Sandbox): void {
  const [title, least, most] = [h("span", { class: "quantity" }), h("span"), h("span")];
  const ramp = h("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${sandbox.status.colorRamp.join()})`;
  const legend = h("div", { class: "color-legend", role: "group", "aria-label": "Legend" }, title, ramp, least, most);
  sandbox.layout.overlay.append(legend);
  sandbox.watch(({ colorBy, colorRange: [low, high] }) => {
    legend.toggleAttribute("hidden", colorBy === "ball" || sandbox.hides(colorBy));
    if (colorBy === "ball" || sandbox.hides(colorBy)) return;
    setText(title, TITLES[colorBy]);
    setText(least, brief(low));
    setText(most, colorBy === "speed" ? `${brief(high)}+` : brief(high));
  });
}

function brief(value: number): string {
  return value === 0 || (value >= 1e-3 && value < 1e5) ? String(Number(value.toPrecision(3))) : value.toExponential(1);
}
