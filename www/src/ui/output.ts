// The two ways for something to leave the page.

import { h } from "./dom";

/**
 * Returns whether the browser allowed it. Safari does so only within the user's gesture, so call this before awaiting
 * anything, with a promise if the text is yet to come. One that rejects leaves the clipboard as it was.
 */
export async function copyText(text: string | Promise<string>): Promise<boolean> {
  if (typeof text !== "string" && (await copyPromised(text))) return true;
  try {
    await navigator.clipboard.writeText(typeof text === "string" ? text : await text);
    return true;
  } catch {
    return false;
  }
}

async function copyPromised(text: Promise<string>): Promise<boolean> {
  const type = "text/plain";
  const blob = text.then((text) => new Blob([text], { type }));
  // A browser that refuses never reads it.
  blob.catch(() => undefined);
  try {
    await navigator.clipboard.write([new ClipboardItem({ [type]: blob })]);
    return true;
  } catch {
    return false;
  }
}

/** Saves `content` in a file that is named after `title`. */
export function download(title: string | null, content: Blob, extension: string): void {
  const words = title?.toLowerCase().match(/[\p{L}\p{N}]+/gu) ?? ["carom"];
  const href = URL.createObjectURL(content);
  h("a", { href, download: `${words.join("-").slice(0, 60)}.${extension}` }).click();
  // Safari reads the address only once the user has agreed to the download.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

/** The largest file that the page opens: room for a million balls, each with every number in full. */
export const MOST_FILE_BYTES = 250_000_000;
