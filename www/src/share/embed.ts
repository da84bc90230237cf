import { embedSnippet } from "../../../lib/snippet";
import type { Documents } from "../documents";
import { capture, copyOf, fixBounds, hasMovedCamera, type Moment, setPace, showAsSeen } from "../documents/capture";
import { marksOf } from "../documents/open-work";
import { msg, t } from "../language";
import type { Sandbox } from "../sandbox";
import { TOO_MANY_BALLS } from "./links";
import type { Offer } from "./offer";

const STEPS = msg("Paste it into your page. Then save the script, and put it in that page's folder.");

/** Unlike a link, an embedded scene may take the shape of its element. */
export function offerEmbed(sandbox: Sandbox, { source, isUnedited, current }: Documents, moment: Moment): Offer {
  const { time, balls } = sandbox.status;
  // Another shape would move what was placed, or what the camera is on.
  const keepsShape = current.isWork(marksOf(sandbox)) || hasMovedCamera(sandbox);
  const dress = [...(keepsShape ? [fixBounds] : []), showAsSeen, setPace];
  const isAtStart = moment === "start" || time === current.opened.time;
  const isAsWritten = source && isUnedited && !source.start && !source.received;
  const isRefitted = keepsShape && sandbox.view.world.about().view?.boundsFollowWindow;
  if (!isAsWritten || isRefitted || (!isAtStart && balls < TOO_MANY_BALLS)) {
    return { text: embedSnippet(capture(sandbox, moment, dress)), remark: t(STEPS), needsScript: true };
  }

  // As it was written, a scene still has its fills, and is far shorter.
  const copy = copyOf(sandbox, "start", dress);
  const text = embedSnippet(JSON.stringify({ ...JSON.parse(source.text), view: copy.about().view }));
  copy.free();
  const remark = isAtStart
    ? t(STEPS)
    : `${t("This moment is too much to paste, so it plays from the start.")} ${t(STEPS)}`;
  return { text, remark, needsScript: true };
}
