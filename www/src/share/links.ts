import { World } from "../../../lib";
import type { Documents } from "../documents";
import { galleryFragment, linkFragment } from "../documents/address";
import { hasMovedCamera, type Moment } from "../documents/capture";
import type { Source } from "../documents/open-work";
import { pageAddress } from "../documents/tab";
import { t } from "../language";
import { withoutLanguage } from "../language/loading";
import { retold } from "../language/retelling";
import type { Sandbox } from "../sandbox";
import { audienceOf } from "./audience";
import { replayMessage, wholeMessage } from "./messages";
import type { Offer } from "./offer";

/** Characters. Discord cuts a message at the first, most chat and mail programs at the second, some browsers at the third. */
const [SHORT, LONG, TOO_LONG] = [2000, 8000, 100_000];
/** No link holds this many, so it is not worth the wait to try. */
export const TOO_MANY_BALLS = 20_000;

const linkBase = (): string => withoutLanguage(pageAddress());

export async function offerLink(sandbox: Sandbox, documents: Documents, moment: Moment): Promise<Offer> {
  const found = await fragmentFor(sandbox, documents, moment);
  const text = found && linkBase() + found.fragment;
  if (!text || text.length > TOO_LONG) {
    return { remark: t("This scene is too long for a link. Send it as a web page or a file.") };
  }
  const audience = audienceOf(new URL(pageAddress()));
  const warnings = [audience && retold(audience), found.shortfall, lengthWarning(text.length)].filter(
    (warning) => warning !== undefined,
  );
  if (warnings.length === 0) return { text, remark: t("Whoever opens it sees exactly this run.") };
  return { text, remark: [...warnings, t("A web page holds it all, and opens anywhere.")].join(" ") };
}

function lengthWarning(length: number): string | undefined {
  if (length <= SHORT) return undefined;
  const counts = { length, limit: SHORT };
  return length > LONG
    ? t(
        "It has {length, number} characters: Discord cuts a message at {limit, number}, and other chat and mail programs may cut it too.",
        counts,
      )
    : t("It has {length, number} characters: Discord cuts a message at {limit, number}.", counts);
}

/** The fragment, and how it falls short of the run on show if it does. The world is read before anything is awaited. */
async function fragmentFor(
  sandbox: Sandbox,
  documents: Documents,
  moment: Moment,
): Promise<{ fragment: string; shortfall?: string } | undefined> {
  const { source } = documents;
  const { balls, revision, time } = sandbox.status;
  const isFromGallery = source?.entry && (!source.received || source.received.replay);
  const isUnchanged = isFromGallery && documents.isUnedited;
  const isAtStart = moment === "start" || time === 0;

  if (source?.entry && isUnchanged && isAtStart && looksAsWritten(sandbox, source)) {
    return { fragment: galleryFragment(source.entry.id, source.start) };
  }

  const fits = balls < TOO_MANY_BALLS;
  const told = fits && isFromGallery && revision === 0 ? replayMessage(sandbox, documents, moment, true) : undefined;
  const message = told ?? (fits ? wholeMessage(sandbox, documents, moment) : undefined);
  const fromStart = !told && isUnchanged ? replayMessage(sandbox, documents, "start", false) : undefined;

  const fragment = message && (await linkFragment(message));
  if (fragment && (!fromStart || linkBase().length + fragment.length <= SHORT)) return { fragment };
  const fallback = fromStart && (await linkFragment(fromStart));
  if (!fallback) return undefined;
  if (isAtStart && !fits) return { fragment: fallback };
  const shortfall = isAtStart
    ? t("It opens the scene afresh, so the run may differ from this one.")
    : t("This moment is too much for a short link, so it opens the scene from its start.");
  return { fragment: fallback, shortfall };
}

/** Whether the scene's own address shows what is seen here, in a window of any shape. */
function looksAsWritten(sandbox: Sandbox, { text, start }: Source): boolean {
  const { speed, following, followingBody } = sandbox.status;
  const about = sandbox.view.world.about();
  if (speed !== 1 || hasMovedCamera(sandbox) || about.view?.boundsFollowWindow) return false;
  const world = new World(text, start);
  const written = world.about();
  world.free();
  const { follow = null, followBody = null } = written.view ?? {};
  return following === follow && followingBody === followBody && JSON.stringify(about) === JSON.stringify(written);
}
