// One element of the page that follows a body. Lengths are in pixels of the canvas.

import type { Shape, Vector } from "../pkg/carom.js";
import { cornerRadius, lendStyles, type Styled } from "./styles.js";

/** A side shorter than this is no side: the box is a capsule, or a disc. */
const SLIGHTEST = 0.5;
/** A move smaller than this is the rounding of the layout, and is not worth a new style. */
const GRAIN = 1 / 32;

export class Puppet {
  /** The transform that the page had given it, with which it starts. */
  readonly own: DOMMatrixReadOnly;
  /** Where the layout has its middle. */
  slot: Vector = [0, 0];
  /** The size at which its body was last made, as `measures` gives it. */
  fittedTo = "";
  readonly #restore: () => void;
  /** How far it is moved from its slot, and turned counter-clockwise. */
  #pose: [x: number, y: number, angle: number] | undefined;

  constructor(
    readonly element: Styled,
    isCarried: boolean,
  ) {
    const { transform, display, transition, transitionDuration, touchAction } = getComputedStyle(element);
    this.own = new DOMMatrixReadOnly(transform);
    this.#restore = lendStyles(element, {
      transform: "none",
      "transform-origin": "50% 50%",
      // An inline box takes no transform.
      display: display === "inline" && "inline-block",
      // The last word on a property counts, so the page's other transitions go on.
      transition: /[1-9]/.test(transitionDuration) && `${transition}, transform 0s`,
      "touch-action": isCarried && touchAction === "auto" && "pan-y pinch-zoom",
      "user-select": isCarried && "none",
      "-webkit-user-select": isCarried && "none",
    });
  }

  /** Changes when its size does, or that of the world's unit. */
  measures(scale: number): string {
    const { clientWidth, clientHeight, clientLeft, clientTop } = this.element;
    return [clientWidth, clientHeight, clientLeft, clientTop, scale].join();
  }

  /** Puts it in its slot, where its true size can be read. */
  straighten(): void {
    this.element.style.setProperty("transform", "none", "important");
    this.#pose = undefined;
  }

  /** Finds its slot, from where its middle is now. */
  locate([x, y]: Vector): void {
    this.slot = [x - (this.#pose?.[0] ?? 0), y - (this.#pose?.[1] ?? 0)];
  }

  /** Its outline in the world's units, from its size when it is straight. */
  shape([width, height]: Vector, scale: number): Shape {
    const [across, down] = this.#stretch();
    const radius = cornerRadius(this.element, Math.min(width, height)) * Math.min(across, down);
    const core = [width * across - 2 * radius, height * down - 2 * radius];
    const [x, y] = core.map((side) => (radius > 0 && side < SLIGHTEST ? 0 : side / scale));
    const round = radius / scale;
    if (x > 0 && y > 0) return { box: [x, y], round };
    if (x + y === 0) return { circle: round };
    return { segment: [-0.5, 0.5].map((end): Vector => [end * x, end * y]), round };
  }

  moveTo([x, y]: Vector, angle: number): void {
    const [pose, before] = [[x - this.slot[0], y - this.slot[1], angle] as [number, number, number], this.#pose];
    if (before && angle === before[2] && Math.hypot(pose[0] - before[0], pose[1] - before[1]) < GRAIN) return;
    this.#pose = pose;
    const stretch = this.own.isIdentity ? "" : ` scale(${this.#stretch()})`;
    const transform = `translate(${pose[0]}px, ${pose[1]}px) rotate(${-angle}rad)${stretch}`;
    this.element.style.setProperty("transform", transform, "important");
  }

  restore(): void {
    this.#restore();
  }

  #stretch(): Vector {
    const { a, b, c, d } = this.own;
    return [Math.hypot(a, b), Math.hypot(c, d)];
  }
}
