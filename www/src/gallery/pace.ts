import type { Documents } from "../documents";
import { plainStartOf, startsOf } from "../documents/catalogue";
import { t } from "../language";
import type { Sandbox } from "../sandbox";

/** A device that loses this share of the time, or draws fewer frames a second than this, is not keeping up. */
const [MOST_LAG, FEWEST_FRAMES] = [0.4, 20];
/** How many slow frames in a row show that it is no hiccup. */
const PATIENCE = 20;

/** When a big scene runs slowly, offers its next start, which has fewer balls. */
export function offerSmallerCounts(sandbox: Sandbox, documents: Documents): void {
  let slowFrames = 0;
  let offered = false;
  documents.addEventListener("open", () => {
    [slowFrames, offered] = [0, false];
  });
  sandbox.watch(({ playing, lag, framesPerSecond }) => {
    const { source } = documents;
    if (offered || !source?.entry?.big) return;
    const slow = playing && (lag > MOST_LAG || (framesPerSecond > 0 && framesPerSecond < FEWEST_FRAMES));
    slowFrames = slow ? slowFrames + 1 : 0;
    if (slowFrames < PATIENCE) return;
    offered = true;
    const starts = startsOf(source.text);
    const start = starts.at(starts.indexOf(source.start ?? plainStartOf(source.text) ?? "") + 1);
    if (!start) return;
    const run = (): void => documents.openStart(start);
    sandbox.toast.show(t("This device cannot keep up with so many."), {
      label: t("Use {start}", { start: sandbox.wording(start, "start") }),
      run,
    });
  });
}
