// A scene of the gallery is English in every file, link and stored work. It is translated only as it is shown.

import { lookUp } from "../language";
import type { Wording } from "../sandbox";
import { ENTRIES } from "./catalogue";

/** For a scene with this description, which tells where it came from. Whatever a user has written in it stays. */
export function wordingOf(description: string | null | undefined): Wording {
  const origin = ENTRIES.find((entry) => entry.description === description);
  return (text, context) => (origin?.text.includes(JSON.stringify(text)) ? lookUp(text, context) : text);
}
