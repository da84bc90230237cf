// The lab works on without storage, which a browser may forbid or find full.

export function recall(key: string): unknown {
  try {
    return JSON.parse(localStorage.getItem(`carom.lab.${key}`) ?? "null");
  } catch {
    return null;
  }
}

export function remember(key: string, value: unknown): void {
  try {
    localStorage.setItem(`carom.lab.${key}`, JSON.stringify(value));
  } catch {
    // It is then kept only until the page is left.
  }
}
