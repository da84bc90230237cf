/** Milliseconds of work before the page gets a turn. */
const SLICE = 8;

/** Lets the page handle input and draw, and then goes on. */
export function turn(): Promise<void> {
  return new Promise((resolve) => setTimeout(resolve));
}

/** Calls `work` until it returns true, with a turn for the page before each slice of the calls. */
export async function inTurns(work: () => boolean): Promise<void> {
  for (let end = 0; ; ) {
    // A hidden page has no frames to hold up, and may not get another turn.
    if (Date.now() >= end && !document.hidden) {
      await turn();
      end = Date.now() + SLICE;
    }
    if (work()) return;
  }
}
