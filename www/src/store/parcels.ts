import type { Parcel } from "../../../pkg/carom.js";
import { turn } from "../ui/tasks";
import type { Contents } from "./records";

/** Characters. The browser's `localStorage` holds about five million. */
const LONGEST_STRING = 4_000_000;

/** Writes out a parcel within this task, and frees it. */
export function contentsNow(parcel: Parcel): Contents {
  const pieces = [];
  for (let piece = parcel.piece(); piece !== undefined; piece = parcel.piece()) pieces.push(piece);
  const length = pieces.reduce((sum, piece) => sum + piece.length, 0);
  return finish(parcel, length <= LONGEST_STRING ? pieces.join("") : new Blob(pieces));
}

/** Likewise, with a turn for the page after each piece. */
export async function contentsInTurns(parcel: Parcel): Promise<Contents> {
  const pieces = [];
  for (;;) {
    // A hidden page has no frames to hold up, and may not get another turn.
    if (!document.hidden) await turn();
    const piece = parcel.piece();
    if (piece === undefined) return finish(parcel, new Blob(pieces));
    pieces.push(new Blob([piece]));
  }
}

function finish(parcel: Parcel, text: string | Blob): Contents {
  const sketch = parcel.sketch();
  parcel.free();
  return { parcel: text, sketch };
}

export function textOf({ parcel }: Contents): Promise<string> {
  return new Blob([parcel]).text();
}
