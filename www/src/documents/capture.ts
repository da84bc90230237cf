import type { World } from "../../../lib";
import type { Sandbox } from "../sandbox";
import { download } from "../ui/output";

/** The run as it would play on from the moment on show, or the work's start. */
export type Moment = "now" | "start";

/** Scene text that opens to the sender's own run in any window, and looks as it does here. */
export function capture(sandbox: Sandbox, moment: Moment): string {
  const text = saveOf(sandbox, moment, fixBounds);
  // A save leaves out the forces within a pile, so the sender's run must too.
  if (moment === "now") sandbox.runner.matchSave();
  return text;
}

/** The world's own save, after any `change` to a copy of it. */
export function saveOf({ runner }: Sandbox, moment: Moment, change?: (copy: World) => void): string {
  const copy = moment === "now" ? runner.moment() : runner.start();
  change?.(copy);
  const text = copy.save();
  copy.free();
  return text;
}

/** Keeps bounds that follow the window at the size that they have here. */
export function fixBounds(world: World): void {
  const bounds = world.about().view?.boundsFollowWindow ? world.settings().bounds : undefined;
  if (bounds) world.setAbout({ view: { boundsFollowWindow: false, min: bounds.min, max: bounds.max } });
}

export function saveFile(sandbox: Sandbox, moment: Moment): void {
  download(sandbox.status.name, new Blob([capture(sandbox, moment)], { type: "application/json" }), "json");
}
