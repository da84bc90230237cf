import { recallJson } from "../ui/storage";

/** A piece of the user's work. This is the stored form, which every later release must read. */
export interface Work {
  format: 1;
  id: string;
  name: string;
  /** Milliseconds since 1970. */
  saved: number;
  /** The world as it was left, as scene text. */
  scene: string;
  /** What Reset returns to, if that is something else. */
  start?: string;
}

export const MOST_WORKS = 20;
const PREFIX = "carom:work:";

/** The user's latest works: in the browser's storage, a key each, or else in memory for as long as the page lives. */
export class Shelf {
  readonly #unstored = new Map<string, Work>();

  /** Whether closing the page would lose something. */
  get precarious(): boolean {
    return this.#unstored.size > 0;
  }

  /** The latest first. */
  list(): Work[] {
    const ids = new Set([...this.#unstored.keys(), ...storedIds()]);
    return [...ids].flatMap((id) => this.get(id) ?? []).sort((a, b) => b.saved - a.saved);
  }

  get(id: string): Work | undefined {
    return this.#unstored.get(id) ?? stored(id);
  }

  /** Keeps `work` in memory only. */
  hold(work: Work): void {
    this.#unstored.set(work.id, work);
  }

  /** Returns the reason if `work` could only be held. */
  put(work: Work): string | undefined {
    try {
      localStorage.setItem(PREFIX + work.id, JSON.stringify(work));
    } catch (error) {
      this.hold(work);
      return `this browser's storage is ${(error as Error).name === "QuotaExceededError" ? "full" : "blocked"}`;
    }
    this.#unstored.delete(work.id);
    if (storedIds().length > MOST_WORKS) for (const { id } of this.list().slice(MOST_WORKS)) this.remove(id);
    return undefined;
  }

  remove(id: string): void {
    this.#unstored.delete(id);
    if (stored(id)) localStorage.removeItem(PREFIX + id);
  }
}

function storedIds(): string[] {
  try {
    return Object.keys(localStorage).flatMap((key) => (key.startsWith(PREFIX) ? key.slice(PREFIX.length) : []));
  } catch {
    return [];
  }
}

/** What cannot be read is left alone, since a newer release may have written it. */
function stored(id: string): Work | undefined {
  const work = recallJson(PREFIX + id) as Work | null;
  return work?.format === 1 && Number.isFinite(work.saved) ? work : undefined;
}
