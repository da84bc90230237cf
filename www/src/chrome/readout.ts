import "./readout.css";
import type { Sandbox, Status } from "../sandbox";
import { h, setText } from "../ui/dom";
import { formatNumber } from "../ui/format";

/** A smaller lag is a hiccup, and goes unnoticed. */
const NOTICEABLE_LAG = 0.1;
const COUNT = new Intl.NumberFormat("en");

/** The time, the count of balls, and how well the machine keeps up. */
export function addReadout(sandbox: Sandbox): void {
  const [time, balls, slowed, pace] = [h("span", { class: "time" }), h("span"), h("strong"), h("span")];
  sandbox.layout.strip.append(h("div", { class: "readout" }, time, balls, pace, slowed));
  sandbox.watch((status) => {
    setText(time, `${formatNumber(status.time)} s`);
    setText(balls, `${COUNT.format(status.balls)} ${status.balls === 1 ? "ball" : "balls"}`);
    setText(pace, describePace(status));
    const lagging = status.playing && status.lag > NOTICEABLE_LAG;
    setText(slowed, lagging ? `slowed to ${Math.round(100 * (1 - status.lag))}%` : "");
  });
}

function describePace({ playing, framesPerSecond, secondsPerStep }: Status): string {
  if (!playing) return "paused";
  if (framesPerSecond === 0) return "– fps · – ms/step";
  return `${Math.round(framesPerSecond)} fps · ${(1000 * secondsPerStep).toFixed(2)} ms/step`;
}
