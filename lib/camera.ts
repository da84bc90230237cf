// Between the world, the canvas and the window.

import type { Runner, Thing, Vector } from "../pkg/carom.js";
import { checkKeys, checkThing, checkVector } from "./arguments.js";

/** Where a view looks. */
export interface Camera {
  /** The point of the world in the middle. */
  center: Vector;
  /** CSS pixels to a unit of length. */
  scale: number;
  /** The bottom left corner of what is seen. */
  min: Vector;
  /** The top right corner. */
  max: Vector;
  /** The thing that is kept in the middle. */
  follow: Thing | null;
}

/** The camera as it is at one moment. Pixels of the canvas count from its top left corner. */
export class Lens {
  readonly center: Vector;
  readonly scale: number;
  readonly size: Vector;

  constructor(runner: Runner) {
    const [x, y, scale, width, height] = runner.camera();
    [this.center, this.scale, this.size] = [[x, y], scale, [width, height]];
  }

  toCanvas([x, y]: Readonly<Vector>): Vector {
    const { center, scale, size } = this;
    return [size[0] / 2 + (x - center[0]) * scale, size[1] / 2 - (y - center[1]) * scale];
  }

  toWorld([x, y]: Readonly<Vector>): Vector {
    const { center, scale, size } = this;
    return [center[0] + (x - size[0] / 2) / scale, center[1] - (y - size[1] / 2) / scale];
  }

  /** From the window's pixels to those of the canvas, which fills `frame`. A transform may have scaled that. */
  fromWindow([x, y]: Readonly<Vector>, frame: DOMRect): Vector {
    const [across, down] = this.stretch(frame);
    return [(x - frame.x) / across, (y - frame.y) / down];
  }

  toWindow([x, y]: Readonly<Vector>, frame: DOMRect): Vector {
    const [across, down] = this.stretch(frame);
    return [frame.x + x * across, frame.y + y * down];
  }

  /** The window's pixels to one of the canvas. One that is not laid out has no size. */
  stretch({ width, height }: DOMRect): Vector {
    return [width / this.size[0] || 1, height / this.size[1] || 1];
  }
}

export function cameraOf(runner: Runner): Camera {
  const lens = new Lens(runner);
  const { center, scale, size } = lens;
  return { center, scale, min: lens.toWorld([0, size[1]]), max: lens.toWorld([size[0], 0]), follow: runner.chased() };
}

export function setCamera(runner: Runner, changes: Partial<Camera>): void {
  checkKeys("camera key", changes, ["center", "scale", "min", "max", "follow"]);
  const lens = new Lens(runner);
  const fitted = changes.min || changes.max ? fitting(changes, lens.size) : undefined;
  const { center = (fitted ?? lens).center, scale = (fitted ?? lens).scale } = changes;
  // A camera that is sent to a place has let go of its thing.
  const { follow = changes.center || fitted ? null : runner.chased() } = changes;
  if (!(Number.isFinite(scale) && scale > 0)) throw new Error(`scale: must be a positive number, not ${scale}`);
  const chased = follow === null ? undefined : checkThing("follow", follow);
  if (chased && changes.follow && !runner.pose(...chased)) throw new Error(missing("follow", follow));
  runner.aim(...checkVector("center", center), scale);
  if (chased) runner.chase(...chased);
}

export const missing = (name: string, thing: Thing): string =>
  `${name}: no ${Object.entries(thing)[0].join(" has the id ")}`;

function fitting({ min, max }: Partial<Camera>, size: Vector): { center: Vector; scale: number } {
  const [[left, bottom], [right, top]] = [checkVector("min", min as Vector), checkVector("max", max as Vector)];
  if (right <= left || top <= bottom) throw new Error("max: must be above and to the right of `min`");
  const scale = Math.min(size[0] / (right - left), size[1] / (top - bottom));
  return { center: [(left + right) / 2, (bottom + top) / 2], scale };
}
