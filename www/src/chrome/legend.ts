import "./legend.css";
import { msg, t } from "../language";
import type { Sandbox } from "../sandbox";
import { h, setText } from "../ui/dom";
import { localNumber } from "../ui/format";

const TITLES = { speed: msg("Speed (m/s)"), mass: msg("Mass (kg)") };

/** Says what the colours mean, while they show speed or mass. */
export function addLegend(sandbox: Sandbox): void {
  const [title, least, most] = [h("span", { class: "quantity" }), h("span"), h("span")];
  const ramp = h("span", { class: "ramp" });
  ramp.style.background = `linear-gradient(90deg, ${sandbox.status.colorRamp.join()})`;
  const legend = h(
    "div",
    { class: "color-legend", role: "group", "aria-label": t("Legend") },
    title,
    ramp,
    least,
    most,
  );
  sandbox.layout.overlay.append(legend);
  sandbox.watch(({ colorBy, colorRange: [low, high] }) => {
    legend.toggleAttribute("hidden", colorBy === "ball" || sandbox.hides(colorBy));
    if (colorBy === "ball" || sandbox.hides(colorBy)) return;
    setText(title, t(TITLES[colorBy]));
    setText(least, brief(low));
    setText(most, colorBy === "speed" ? `${brief(high)}+` : brief(high));
  });
}

function brief(value: number): string {
  const isPlain = value === 0 || (value >= 1e-3 && value < 1e5);
  return localNumber(isPlain ? Number(value.toPrecision(3)) : value.toExponential(1));
}
