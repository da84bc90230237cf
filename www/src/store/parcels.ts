import type { Parcel, Runner } from "../../../pkg/carom.js";
import { inTurns } from "../ui/tasks";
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

/** Likewise, without holding up the page. */
export async function contentsInTurns(parcel: Parcel): Promise<Contents> {
  const pieces: Blob[] = [];
  await inTurns(() => {
    const piece = parcel.piece();
    if (piece) pieces.push(new Blob([piece]));
    return piece === undefined;
  });
  return finish(parcel, new Blob(pieces));
}

/** Makes the next copies of a large world quick. */
export async function reserveMemory(runner: Runner): Promise<void> {
  const reserve = runner.reserve();
  await inTurns(() => reserve.fill());
  reserve.free();
}

function finish(parcel: Parcel, text: string | Blob): Contents {
  const sketch = parcel.sketch();
  parcel.free();
  return { parcel: text, sketch };
}

export function textOf({ parcel }: Contents): Promise<string> {
  return new Blob([parcel]).text();
}
