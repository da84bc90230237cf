import "./readout.css";
import { t } from "../language";
import type { Sandbox, Status } from "../sandbox";
import { h, setText } from "../ui/dom";
import { localNumber } from "../ui/format";

/** A smaller lag is a hiccup, and goes unnoticed. */
const NOTICEABLE_LAG = 0.1;

/** The count of balls and bodies, and how well the machine keeps up. */
export function addReadout(sandbox: Sandbox): void {
  const [balls, slowed, pace] = [h("span"), h("strong"), h("span", { class: "pace" })];
  sandbox.layout.strip.append(h("div", { class: "readout" }, balls, pace, slowed));
  sandbox.watch((status) => {
    setText(balls, describeCount(status));
    setText(pace, describePace(status));
    const lagging = status.playing && status.lag > NOTICEABLE_LAG;
    setText(slowed, lagging ? t("slowed to {percent}%", { percent: Math.round(100 * (1 - status.lag)) }) : "");
  });
}

function describeCount({ balls, building: { bodies } }: Status): string {
  const count = balls + bodies;
  if (bodies === 0) return t("{count, plural, one {# ball} other {# balls}}", { count });
  if (balls === 0) return t("{count, plural, one {# shape} other {# shapes}}", { count });
  return t("{count, plural, one {# thing} other {# things}}", { count });
}

function describePace({ playing, framesPerSecond, secondsPerStep }: Status): string {
  if (!playing) return t("paused");
  const [frames, time] =
    framesPerSecond === 0 ? ["–", "–"] : [Math.round(framesPerSecond), localNumber((1000 * secondsPerStep).toFixed(2))];
  return t("{frames} fps · {time} ms/step", { frames, time });
}
