import stopIcon from "lucide-static/icons/circle-stop.svg";
import { t } from "../language";
import type { Sandbox } from "../sandbox";
import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { download } from "../ui/output";

export const LONGEST_VIDEO_SECONDS = 20;
/** The browser's own choice smears small balls. */
const VIDEO_BITS_PER_SECOND = 8_000_000;
/** The first that the browser records is used. Some Safaris have only the last. */
const VIDEO_TYPES = ["video/webm;codecs=vp8", "video/webm", "video/mp4"];

export async function savePicture(sandbox: Sandbox): Promise<void> {
  const { width, height } = await wholeStage(sandbox);
  const sheet = h("canvas", { width, height });
  sandbox.runner.draw();
  copyStage(sandbox, sheet);
  sheet.toBlob((picture) => {
    if (picture) download(sandbox.status.name, picture, "png");
    else sandbox.toast.show(t("The browser could not make the picture."));
  });
}

/** Closes the panel, which hides a part of the scene. Resolves to the stage's canvas once that has grown back. */
function wholeStage({ panels, view }: Sandbox): Promise<HTMLCanvasElement> {
  panels.close();
  return new Promise((resolve) => {
    // Observers are called in the order of their making, so the view has heard by then.
    const observer = new ResizeObserver(() => {
      observer.disconnect();
      resolve(view.canvas);
    });
    observer.observe(view.canvas);
  });
}

/**
 * Fits what the stage has just drawn onto `sheet`. The sandbox then fires `picture`, with a context in the stage's CSS
 * pixels, for features to add what they lay over it.
 */
function copyStage(sandbox: Sandbox, sheet: HTMLCanvasElement): void {
  const { canvas } = sandbox.view;
  const context = sheet.getContext("2d");
  if (!context) return;
  context.save();
  context.fillStyle = getComputedStyle(canvas).getPropertyValue("--carom-stage");
  context.fillRect(0, 0, sheet.width, sheet.height);
  const fit = Math.min(sheet.width / canvas.width, sheet.height / canvas.height);
  const [left, top] = [(sheet.width - fit * canvas.width) / 2, (sheet.height - fit * canvas.height) / 2];
  context.setTransform(fit, 0, 0, fit, Math.floor(left), Math.floor(top));
  context.drawImage(canvas, 0, 0);
  context.scale(devicePixelRatio, devicePixelRatio);
  sandbox.dispatchEvent(new CustomEvent("picture", { detail: context }));
  context.restore();
}

/** Returns a function that starts recording the stage, or stops and saves the video. */
export function videoRecorder(sandbox: Sandbox): () => Promise<void> {
  const { view, layout, toast } = sandbox;
  let recorder: MediaRecorder | undefined;
  const clock = h("span", { role: "timer" });
  const stop = button({ label: t("Stop and save"), icon: stopIcon, run: () => recorder?.stop() });
  const badge = h("div", { class: "bar recording", hidden: true }, clock, stop);
  layout.overlay.append(badge);

  function record({ width, height }: HTMLCanvasElement, mimeType: string): MediaRecorder {
    // The stage may be resized, but a video has one size, and H.264 needs it even.
    const sheet = h("canvas", { width: width + (width % 2), height: height + (height % 2) });
    const film = (): void => copyStage(sandbox, sheet);
    sandbox.runner.draw();
    film();
    const stream = sheet.captureStream();
    const recording = new MediaRecorder(stream, { mimeType, videoBitsPerSecond: VIDEO_BITS_PER_SECOND });
    view.addEventListener("frame", film);
    let left = LONGEST_VIDEO_SECONDS;
    const tick = (): void => setText(clock, t("{count} s left", { count: left }));
    tick();
    const countdown = setInterval(() => (--left > 0 ? tick() : recording.stop()), 1000);
    recording.addEventListener("dataavailable", ({ data }) => {
      if (data.size > 0) download(sandbox.status.name, data, mimeType.includes("mp4") ? "mp4" : "webm");
      else toast.show(t("The recording stopped before its first frame."));
    });
    recording.addEventListener("stop", () => {
      clearInterval(countdown);
      view.removeEventListener("frame", film);
      for (const track of stream.getTracks()) track.stop();
      badge.hidden = true;
      recorder = undefined;
    });
    recording.start();
    return recording;
  }

  return async () => {
    if (recorder) return recorder.stop();
    const mimeType = VIDEO_TYPES.find((type) => window.MediaRecorder?.isTypeSupported(type));
    if (!mimeType) return toast.show(t("This browser cannot record video."));
    const stage = await wholeStage(sandbox);
    view.play();
    recorder ??= record(stage, mimeType);
    badge.hidden = false;
    stop.focus();
  };
}
