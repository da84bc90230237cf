// Watches the page for a view that asks for no frames, and so would not see its obstacles or elements move.

/** In seconds. A script or a style that moves an element is noticed at once, but an animation tells nobody. */
const INTERVAL = 0.05;

export class Lookout {
  readonly #observer: MutationObserver;
  #timer: ReturnType<typeof setInterval> | undefined;

  /** `look` is told for how many seconds a change may have gone unnoticed. */
  constructor(
    readonly isNeeded: () => boolean,
    readonly look: (seconds: number) => void,
  ) {
    this.#observer = new MutationObserver(() => this.#take(0));
  }

  /** Watches for as long as it is needed. */
  start(): void {
    if (this.#timer || !this.isNeeded()) return;
    this.#timer = setInterval(() => this.#take(INTERVAL), 1000 * INTERVAL);
    this.#observer.observe(document, { subtree: true, childList: true, attributes: true, characterData: true });
  }

  stop(): void {
    clearInterval(this.#timer);
    this.#timer = undefined;
    this.#observer.disconnect();
  }

  #take(seconds: number): void {
    if (this.isNeeded()) this.look(seconds);
    else this.stop();
    // What the look itself has changed needs no other.
    this.#observer.takeRecords();
  }
}
