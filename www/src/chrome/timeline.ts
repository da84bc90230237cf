import "./timeline.css";
import { msg, t } from "../language";
import type { Sandbox } from "../sandbox";
import { h, setText } from "../ui/dom";
import { formatNumber, localNumber } from "../ui/format";

const SPEEDS = [0.1, 0.25, 0.5, 1, 2, 5, 10];

/** How fast time passes, and the way back through it. */
export function addTimeline(sandbox: Sandbox): void {
  const row = h("div", { class: "timeline" }, speedMenu(sandbox), ...scrubber(sandbox));
  sandbox.layout.strip.append(row);
}

function speedMenu(sandbox: Sandbox): HTMLElement {
  const { runner, keys } = sandbox;
  const options = SPEEDS.map((speed) => h("option", { value: speed }, `${localNumber(speed)}×`));
  const label = t(msg("Speed", "of playing"));
  const menu = h("select", { class: "button speed", "aria-label": label, title: t("Speed ([ and ])") }, ...options);
  menu.addEventListener("change", () => runner.setSpeed(Number(menu.value)));
  const shift = (by: number) => (): void => {
    const { speed } = sandbox.status;
    runner.setSpeed(SPEEDS[SPEEDS.indexOf(speed) + by] ?? speed);
  };
  keys.bind({ key: "[", label: t("Slower"), run: shift(-1) });
  keys.bind({ key: "]", label: t("Faster"), run: shift(1) });
  sandbox.watch(({ speed }) => {
    if (menu.value !== String(speed)) menu.value = String(speed);
  });
  return menu;
}

/** A slider with a notch for each step, and the time that it stands at. */
function scrubber(sandbox: Sandbox): HTMLElement[] {
  const { runner, keys } = sandbox;
  const input = h("input", { type: "range", class: "range", min: 0, "aria-label": t("Timeline"), title: t("Rewind") });
  const reading = h("span", { class: "time", "aria-hidden": "true" });
  input.addEventListener("input", () => {
    const { earliest, latest } = sandbox.status;
    runner.seek(earliest + ((latest - earliest) * input.valueAsNumber) / Number(input.max));
  });
  const stepBack = (): void => {
    const { goal, time, dt } = sandbox.status;
    runner.seek((goal ?? time) - dt);
  };
  keys.bind({ key: ",", label: t("Step back"), repeats: true, run: stepBack });

  sandbox.watch(({ earliest, latest, time, goal, dt, playing }) => {
    const share = latest > earliest ? ((goal ?? time) - earliest) / (latest - earliest) : 1;
    const steps = Math.max(1, Math.round((latest - earliest) / dt));
    input.max = String(steps);
    input.valueAsNumber = Math.round(share * steps);
    input.style.setProperty("--filled", String(share));
    // A screen reader would read out every frame.
    input.setAttribute("aria-valuetext", playing ? t("now") : `${formatNumber(goal ?? time)} s`);
    reading.classList.toggle("replaying", goal !== null);
    setText(reading, `${formatNumber(time)} s`);
    if (goal !== null) runner.catchUp();
  });
  return [input, reading];
}
