import pauseIcon from "lucide-static/icons/pause.svg";
import playIcon from "lucide-static/icons/play.svg";
import resetIcon from "lucide-static/icons/rotate-ccw.svg";
import stepIcon from "lucide-static/icons/step-forward.svg";
import clearIcon from "lucide-static/icons/trash-2.svg";
import type { Documents } from "../documents";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { command, relabel } from "../ui/controls";

/** Play and pause, single step, reset and clear. */
export function addTransport(sandbox: Sandbox, documents: Documents): void {
  const { runner, view, keys } = sandbox;

  /** A rewound world steps along its timeline, and keeps its future. */
  function step(): void {
    const { goal, time, latest, dt } = sandbox.status;
    const now = goal ?? time;
    if (now < latest) runner.seek(now + dt);
    else runner.step();
  }

  const toPlay = { label: t("Play"), icon: playIcon, compact: true };
  const toPause = { label: t("Pause"), icon: pauseIcon, compact: true };
  const toggle = (): void => (view.playing ? view.pause() : view.play());
  const play = command(keys, { ...toPlay, label: t("Play or pause"), key: "Space", run: toggle });
  sandbox.layout.strip.append(
    play,
    command(keys, { label: t("Step"), icon: stepIcon, compact: true, key: ".", repeats: true, run: step }),
    command(keys, { label: t("Reset"), icon: resetIcon, compact: true, key: "R", run: () => runner.reset() }),
    command(keys, { label: t("Clear"), icon: clearIcon, compact: true, key: "Shift+X", run: () => documents.clear() }),
  );

  let shown: boolean | undefined;
  sandbox.watch(({ playing }) => {
    if (playing !== shown) relabel(play, playing ? toPause : toPlay);
    shown = playing;
  });
}
