import stopIcon from "lucide-static/icons/circle-stop.svg";
import type { Sandbox } from "../sandbox";
import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { download } from "../ui/output";

export const LONGEST_VIDEO_SECONDS = 20;
/** The browser's own choice smears small balls. */
const VIDEO_BITS_PER_SECOND = 8_000_000;

export function savePicture(sandbox: Sandbox): void {
  sandbox.runner.draw();
  sandbox.view.canvas.toBlob((picture) => {
    if (picture) download(sandbox.status.name, picture, "png");
    else sandbox.toast.show("The browser could not make the picture.");
  });
}

/** Returns a function that starts recording the stage, or stops and saves the video. */
export function videoRecorder(sandbox: Sandbox): () => void {
  const { view, panels, layout } = sandbox;
  let recorder: MediaRecorder | undefined;
  const clock = h("span", { role: "timer" });
  const stop = button({ label: "Stop and save", icon: stopIcon, run: () => recorder?.stop() });
  const badge = h("div", { class: "bar recording", hidden: true }, clock, stop);
  layout.overlay.append(badge);

  function record(): MediaRecorder {
    const stream = view.canvas.captureStream();
    const recording = new MediaRecorder(stream, { videoBitsPerSecond: VIDEO_BITS_PER_SECOND });
    let left = LONGEST_VIDEO_SECONDS;
    setText(clock, `${left} s left`);
    const countdown = setInterval(() => (--left > 0 ? setText(clock, `${left} s left`) : recording.stop()), 1000);
    recording.addEventListener("dataavailable", ({ data }) => {
      if (data.size > 0) download(sandbox.status.name, data, data.type.includes("mp4") ? "mp4" : "webm");
      else sandbox.toast.show("The recording stopped before its first frame.");
    });
    recording.addEventListener("stop", () => {
      clearInterval(countdown);
      for (const track of stream.getTracks()) track.stop();
      badge.hidden = true;
      recorder = undefined;
    });
    recording.start();
    return recording;
  }

  return () => {
    if (recorder) return recorder.stop();
    // A video keeps the size of its first frame, so the stage must have grown back by then.
    panels.close();
    view.play();
    badge.hidden = false;
    stop.focus();
    requestAnimationFrame(() => setTimeout(() => (recorder ??= record())));
  };
}
