// What this tab's address and its entry in the browser's history stand for.

import { t } from "../language";
import { titleOf } from "../sandbox";
import { plain, readFragment } from "./address";
import { ENTRIES, startsOf } from "./catalogue";
import { MESSAGE_ID, readMessage } from "./message";
import type { OpenWork, Source } from "./open-work";

export function pageAddress(): string {
  return location.href.split("#")[0];
}

/**
 * Has the entry stand for `work`, once that is stored. It must be marked beforehand, as a reload takes the entry as it
 * was before the page heard of it.
 */
export function markAddress({ id, writer }: OpenWork, how: "pushState" | "replaceState", fragment = ""): void {
  history[how]({ work: id, copy: writer }, "", pageAddress() + fragment);
}

/** Where the entry's work may be stored: as a copy, if another tab changed it first, or else under its own id. */
export function markedIds(): string[] {
  return [history.state?.copy, history.state?.work].filter((id) => typeof id === "string");
}

/** The scene that this page was saved with, if it is a saved web page. */
export function sourceOfPage(): Source | undefined {
  const json = document.getElementById(MESSAGE_ID)?.textContent;
  return json ? readMessage(JSON.parse(json)) : undefined;
}

/** The scene that the fragment of an address names or carries. */
export async function sourceAt(fragment: string): Promise<Source | undefined> {
  const address = await readFragment(fragment);
  if (!address) return undefined;
  if ("text" in address) return readMessage(address.text);
  const entry = ENTRIES.find(({ id }) => plain(id) === address.scene);
  if (!entry) throw new Error(t("the gallery has no such scene, so it may have been cut short"));
  const start = startsOf(entry.text).find((name) => plain(name) === address.start);
  if (address.start && !start) {
    throw new Error(t("“{title}” has no such start, so it may have been cut short", { title: titleOf(entry) }));
  }
  return { text: entry.text, entry, start, hasAddress: true };
}
