import { embedSnippet } from "../../../lib/snippet";
import type { Documents } from "../documents";
import { galleryFragment, linkFragment } from "../documents/address";
import { capture, fixBounds, type Moment, saveOf } from "../documents/capture";
import { marksOf } from "../documents/open-work";
import { pageAddress } from "../documents/tab";
import type { Sandbox } from "../sandbox";

/** Characters. Chat and mail programs cut a link that is longer than the first, and some browsers the second. */
const [LONG, TOO_LONG] = [8000, 100_000];
/** No link holds this many, so it is not worth the wait to try. */
const TOO_MANY_BALLS = 20_000;

/** What to put on the clipboard, if anything, and what to tell the user. */
export interface Offer {
  text?: string;
  remark: string;
  /** Whether a file would serve better. */
  preferFile?: boolean;
}

export async function offerLink(sandbox: Sandbox, { source, isUnedited }: Documents, moment: Moment): Promise<Offer> {
  const fragment = sandbox.status.balls < TOO_MANY_BALLS ? await linkFragment(capture(sandbox, moment)) : undefined;
  const text = pageAddress() + fragment;
  if (fragment && text.length <= LONG) return { text, remark: "Whoever opens it sees exactly this run." };
  if (fragment && text.length <= TOO_LONG) {
    const remark = `At ${Math.round(text.length / 1000)} kB, chat and mail programs may cut it. A file is safer.`;
    return { text, remark, preferFile: true };
  }
  if (source?.entry && isUnedited) {
    const remark = "This moment is too much for a link, so it opens the scene from its start.";
    return { text: pageAddress() + galleryFragment(source.entry.id, source.start), remark };
  }
  return { remark: "This scene is too long for a link. Send it as a file.", preferFile: true };
}

/** Unlike a link, an embedded scene may take the shape of its element. */
export function offerEmbed(sandbox: Sandbox, { source, isUnedited, current }: Documents, moment: Moment): Offer {
  const remark = "Paste it into your page, and put the package's carom.global.js beside that.";
  // As it was written, a scene still has its fills, and is far shorter.
  const written = source && !source.start && isUnedited ? source.text : undefined;
  // Another shape would move what was placed.
  const keepShape = current.isWork(marksOf(sandbox)) ? fixBounds : undefined;
  return { text: embedSnippet(written ?? saveOf(sandbox, moment, keepShape)), remark };
}
