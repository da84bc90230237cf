import "./readout.css";
import type { Sandbox, Status } from "../sandbox";
import { h, setText } from "../ui/dom";
import { counted } from "../ui/format";

/** A smaller lag is a hiccup, and goes unnoticed. */
const NOTICEABLE_LAG = 0.1;

/** The count of balls and bodies, and how well the machine keeps up. */
export function addReadout(sandbox: Sandbox): void {
  const [balls, slowed, pace] = [h("span"), h("strong"), h("span", { class: "pace" })];
  sandbox.layout.strip.append(h("div", { class: "readout" }, balls, pace, slowed));
  sandbox.watch((status) => {
    const { bodies } = status.building;
    setText(
      balls,
      bodies === 0
        ? counted(status.balls, "ball")
        : counted(status.balls + bodies, status.balls > 0 ? "thing" : "shape"),
    );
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
