import pauseIcon from "lucide-static/icons/pause.svg";
import playIcon from "lucide-static/icons/play.svg";
import resetIcon from "lucide-static/icons/rotate-ccw.svg";
import stepIcon from "lucide-static/icons/step-forward.svg";
import clearIcon from "lucide-static/icons/trash-2.svg";
import type { Sandbox } from "../sandbox";
import { button, relabel } from "../ui/controls";

const PLAY = { label: "Play", icon: playIcon, compact: true };
const PAUSE = { label: "Pause", icon: pauseIcon, compact: true };

/** Play and pause, single step, reset and clear. */
export function addTransport(sandbox: Sandbox): void {
  const { runner, view, keys } = sandbox;
  const command = (label: string, icon: string, key: string, run: () => void, repeats = false): HTMLElement =>
    button({ label, icon, run, compact: true, shortcut: { keys, key, repeats } });

  /** A rewound world steps along its timeline, and keeps its future. */
  function step(): void {
    const { goal, time, latest, dt } = sandbox.status;
    const now = goal ?? time;
    if (now < latest) runner.seek(now + dt);
    else runner.step();
  }

  const play = command("Play or pause", playIcon, "Space", () => (view.playing ? view.pause() : view.play()));
  sandbox.layout.strip.append(
    play,
    command("Step", stepIcon, ".", step, true),
    command("Reset", resetIcon, "R", () => runner.reset()),
    command("Clear", clearIcon, "Shift+X", () => runner.clear()),
  );

  let shown: boolean | undefined;
  sandbox.watch(({ playing }) => {
    if (playing !== shown) relabel(play, playing ? PAUSE : PLAY);
    shown = playing;
  });
}
