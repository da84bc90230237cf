// The two ways for something to leave the page.

import { h } from "./dom";

/** Returns whether the browser allowed it. */
export async function copyText(text: string): Promise<boolean> {
  try {
    await navigator.clipboard.writeText(text);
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
