// The two ways to tell another sandbox what is on show: the whole scene, or how to come to it from the gallery.

import { World } from "../../../lib";
import type { Documents } from "../documents";
import { capture, copyOf, fixBounds, type Moment, showAsSeen } from "../documents/capture";
import { startsOf } from "../documents/catalogue";
import { type Preface, writeMessage } from "../documents/message";
import { replay, startOf } from "../documents/replay";
import type { Room } from "../documents/rooms";
import type { Sandbox } from "../sandbox";

/** Milliseconds. Whoever opens the link waits about as long, or longer on a slower device. */
const LONGEST_REPLAY = 1000;

export function wholeMessage(sandbox: Sandbox, documents: Documents, moment: Moment): string {
  return writeMessage(prefaceOf(sandbox, documents), capture(sandbox, moment, [fixBounds, showAsSeen]));
}

/** The message that names a gallery scene and a count of steps. With `check`, only if that gives this very run. */
export function replayMessage(
  sandbox: Sandbox,
  documents: Documents,
  moment: Moment,
  check: boolean,
): string | undefined {
  const { source } = documents;
  if (!source?.entry) return undefined;
  const { time, dt } = sandbox.status;
  const steps = moment === "now" ? Math.round(time / dt) : 0;
  const own = copyOf(sandbox, moment, [fixBounds, showAsSeen]);
  const about = own.about();
  const goal = check ? own.save() : undefined;
  own.free();
  const isTrue = (rooms: Room[]): boolean =>
    !check || saveAfter(startOf(source.text, source.start, rooms, about), steps) === goal;
  const rooms = fittings(sandbox, documents, moment).find(isTrue);
  return rooms && writeMessage({ ...prefaceOf(sandbox, documents), replay: { rooms, steps, about } });
}

/** The ways in which the run's bounds may have come by their shape. */
function fittings({ view }: Sandbox, { source, rooms: { sizes } }: Documents, moment: Moment): Room[][] {
  if (!view.world.about().view?.boundsFollowWindow) return [source?.received?.replay?.rooms ?? []];
  // Reset fits them to the window in one go.
  return moment === "now" && sizes.length > 1 ? [sizes, sizes.slice(-1)] : [sizes.slice(-1)];
}

/** Nothing, if that takes too long. */
function saveAfter(scene: string, steps: number): string | undefined {
  const world = new World(scene);
  const text = replay(world, steps, LONGEST_REPLAY) ? world.save() : undefined;
  world.free();
  return text;
}

function prefaceOf({ status: { speed } }: Sandbox, { source }: Documents): Preface {
  const origin = source && !source.entry && startsOf(source.text).length > 0 ? source.text : undefined;
  return { gallery: source?.entry?.id, origin, start: source?.start, speed: speed === 1 ? undefined : speed };
}
