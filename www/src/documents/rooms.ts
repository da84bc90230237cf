import type { Sandbox } from "../sandbox";

/** A window's width and height in pixels, for bounds that take its shape. */
export type Room = [width: number, height: number];

/** A link tells of no more than so many. */
export const MOST_ROOMS = 4;

/**
 * The sizes that the window has had since the scene was loaded. Each fitting rounds, so the way to the present size
 * shows in a run's last bits; and even a new page has two, before and after its bars are filled.
 */
export class Rooms {
  #sizes: Room[];

  /** To be made before anything changes the size that the view was mounted at. */
  constructor(sandbox: Sandbox) {
    const { room } = sandbox.layout;
    this.#sizes = [[room.clientWidth, room.clientHeight]];
    new ResizeObserver(() => {
      const size: Room = [room.clientWidth, room.clientHeight];
      if (String(size) !== String(this.#sizes.at(-1))) this.#sizes = [...this.#sizes.slice(1 - MOST_ROOMS), size];
    }).observe(room);
    sandbox.addEventListener("load", () => {
      this.#sizes = this.#sizes.slice(-1);
    });
  }

  get sizes(): Room[] {
    return this.#sizes;
  }
}
