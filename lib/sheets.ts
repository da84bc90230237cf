// What the page draws under a scene, or over it.

import type { Vector } from "../pkg/carom.js";
import type { Lens } from "./camera.js";

/** The `under` or `over` event of a view. */
export interface DrawingEvent extends Event {
  /** Clear, and in CSS pixels from the top left corner of the view. */
  readonly context: CanvasRenderingContext2D;
  readonly width: number;
  readonly height: number;
  /** Pixels to a unit of length. */
  readonly scale: number;
  /** The pixel at which a point of the world is drawn. */
  toCanvas(point: Readonly<Vector>): Vector;
}

/** A canvas that the engine lays into its picture, so that there is one picture to copy or to record. */
export class Sheet {
  readonly canvas = document.createElement("canvas");

  /** Clears it, gives it as many pixels as `target` has, and returns the event that asks for it to be drawn on. */
  begin(type: string, target: HTMLCanvasElement, lens: Lens): DrawingEvent {
    // Setting a size clears it, and puts back whatever a listener has changed in the context.
    const context = Object.assign(this.canvas, { width: target.width, height: target.height }).getContext("2d");
    const [width, height] = lens.size;
    context?.scale(target.width / width, target.height / height);
    const toCanvas = (point: Vector) => lens.toCanvas(point);
    return Object.assign(new Event(type), { context, width, height, scale: lens.scale, toCanvas }) as DrawingEvent;
  }
}
