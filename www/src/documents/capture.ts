import type { About, World } from "../../../lib";
import type { Sandbox } from "../sandbox";
import { download } from "../ui/output";

/** The run as it would play on from the moment on show, or the work's start. */
export type Moment = "now" | "start";

/** A change to a copy of the world, on its way out. */
export type Dress = (copy: World, sandbox: Sandbox) => void;

/** Scene text that opens to the sender's own run in any window, and looks as it does here. */
export function capture(sandbox: Sandbox, moment: Moment, dress: Dress[] = [fixBounds, showAsSeen, setPace]): string {
  const copy = copyOf(sandbox, moment, dress);
  const text = copy.save();
  copy.free();
  return text;
}

/** A separate world, which the caller must free. */
export function copyOf(sandbox: Sandbox, moment: Moment, dress: Dress[]): World {
  const copy = moment === "now" ? sandbox.runner.moment() : sandbox.runner.start();
  for (const change of dress) change(copy, sandbox);
  return copy;
}

/** Keeps bounds that follow the window at the size that they have here. */
export function fixBounds(world: World): void {
  const bounds = world.about().view?.boundsFollowWindow ? world.settings().bounds : undefined;
  if (bounds) world.setAbout({ view: { boundsFollowWindow: false, min: bounds.min, max: bounds.max } });
}

/** Whether the user has zoomed or panned. */
export function hasMovedCamera({ status }: Sandbox): boolean {
  const { zoom, offset } = status.viewpoint as { zoom: number; offset: number[] };
  return zoom !== 1 || offset.some((length) => length !== 0);
}

/** Writes the camera into the scene, and has the lab show the note. A fitted view is left to fit any window. */
export function showAsSeen(world: World, sandbox: Sandbox): void {
  const { following, followingBody } = sandbox.status;
  world.setAbout({ view: { follow: following !== null && world.ball(following) ? following : null } });
  world.setAbout({ view: { followBody: followingBody !== null && world.body(followingBody) ? followingBody : null } });
  if (hasMovedCamera(sandbox)) world.setAbout({ view: cornersSeen(sandbox) });
  const { note, lab } = world.about();
  if (!note || !lab) return;
  // The note is written under Export, and read under Measure.
  if (lab.tab === "export") world.setAbout({ lab: { tab: null } });
  if (Array.isArray(lab.folded)) world.setAbout({ lab: { folded: lab.folded.filter((fold) => fold !== "note") } });
}

function cornersSeen({ runner }: Sandbox): About["view"] {
  // The camera is reported as of the latest picture.
  runner.draw();
  const { center, scale, size }: { center: number[]; scale: number; size: number[] } = runner.labLettering();
  const along = (axis: number, side: number): number => center[axis] + (side * size[axis]) / 2 / scale;
  return { min: [along(0, -1), along(1, -1)], max: [along(0, 1), along(1, 1)] };
}

/** Makes the chosen speed the scene's own, for where no menu can be set. */
export function setPace(world: World, { runner, status }: Sandbox): void {
  if (status.speed !== 1) world.setAbout({ view: { speed: runner.labProgress().second * status.speed } });
}

export function saveFile(sandbox: Sandbox, moment: Moment): void {
  download(sandbox.status.name, new Blob([capture(sandbox, moment)], { type: "application/json" }), "json");
}
