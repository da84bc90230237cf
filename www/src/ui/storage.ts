// `localStorage`. The page works on without it, as a browser may forbid it or find it full.

function attempt<T>(use: () => T): T | undefined {
  try {
    return use();
  } catch {
    return undefined;
  }
}

export function recall(key: string): string | null {
  return attempt(() => localStorage.getItem(key)) ?? null;
}

/** Undefined also for what is not JSON. */
export function recallJson(key: string): unknown {
  return attempt(() => JSON.parse(recall(key) ?? ""));
}

/** The JSON under each key that begins with `prefix`, by the rest of the key. What is not JSON is passed over. */
export function recallAll(prefix: string): Map<string, unknown> {
  const keys = (attempt(() => Object.keys(localStorage)) ?? []).filter((key) => key.startsWith(prefix));
  const entries = keys.map((key) => [key.slice(prefix.length), recallJson(key)] as const);
  return new Map(entries.filter(([, value]) => value !== undefined));
}

/** Only for what may be lost without a word. */
export function remember(key: string, text: string): void {
  attempt(() => localStorage.setItem(key, text));
}

export function forget(key: string): void {
  attempt(() => localStorage.removeItem(key));
}
