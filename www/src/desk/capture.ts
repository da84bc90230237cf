import type { World } from "../../../lib";
import type { Sandbox } from "../sandbox";
import { download } from "../ui/output";

/** The running world, or what Reset returns to. */
export type Moment = "now" | "start";

/** Scene text that opens to the sender's own run in any window, and looks as it does here. */
export function capture(sandbox: Sandbox, moment: Moment): string {
  const { runner, status } = sandbox;
  const copy = copyOf(sandbox, moment);
  const bounds = copy.about().view?.boundsFollowWindow ? copy.settings().bounds : undefined;
  const frame = bounds && { boundsFollowWindow: false, min: bounds.min, max: bounds.max };
  copy.setAbout({ view: { ...frame, trails: status.trails } });
  const text = copy.save();
  copy.free();
  // A save leaves out the forces within a pile, so the sender too must go on from the save.
  if (moment === "now") runner.reload();
  else runner.setStart(text);
  return text;
}

/** The world's own save, in which the bounds may still follow the window. */
export function saveOf(sandbox: Sandbox, moment: Moment): string {
  const copy = copyOf(sandbox, moment);
  const text = copy.save();
  copy.free();
  return text;
}

function copyOf({ runner, view }: Sandbox, moment: Moment): World {
  return moment === "now" ? view.world.clone() : runner.start();
}

export function saveFile(sandbox: Sandbox, moment: Moment): void {
  download(sandbox.status.name, new Blob([capture(sandbox, moment)], { type: "application/json" }), "json");
}
