// Where the labels over the stage go, so that none is cut off and none lies on another. Sizes are in pixels.

import type { Label, Vector } from "./instruments";
import { overlap } from "./overlap";

const HEIGHT = 18;
/** Kept clear at each end of a label. */
const MARGIN = 4;
/** A label is brought onto the stage from up to this far off it. */
const VERGE = 48;
/** From an arrow to its label, as `GAP` in src/lab/labels.rs has it. */
const GAP = 8;

/**
 * The pixel for each of the `labels`, which have these `widths`, on a `stage` of this size. The first keep theirs, and
 * all give way to the `fixed` ones, which are each a width and a middle.
 */
export function findRoom(labels: Label[], widths: number[], stage: Vector, fixed: [number, Vector][]): Vector[] {
  const taken = fixed.map(([width, [x, y]]) => new DOMRect(x - width / 2, y - HEIGHT / 2, width, HEIGHT));
  const whole = new DOMRect(0, 0, ...stage);
  const isClear = (box: DOMRect): boolean => !taken.some((other) => overlap(box, other));

  return labels.map(({ pixel: [left, top], side, force }, index) => {
    const width = widths[index] + 2 * MARGIN;
    const wanted = new DOMRect(
      left + (side[0] * widths[index] - width) / 2,
      top + ((side[1] - 1) * HEIGHT) / 2,
      width,
      HEIGHT,
    );
    const box = DOMRect.fromRect(wanted);
    const isOwnForce = force !== null && force[0] !== "force";

    // Beside an upright arrow, the other side will do as well.
    const isUpright = isOwnForce && Math.abs(force[1][1]) > 2 * Math.abs(force[1][0]);
    const flipped = new DOMRect(box.x - side[0] * (widths[index] + 2 * GAP), box.y, width, HEIGHT);
    if (isUpright && !isClear(box) && isClear(flipped) && flipped.left >= 0 && flipped.right <= stage[0])
      box.x = flipped.x;

    const isNear = [left, top].every((pixel, axis) => pixel >= -VERGE && pixel <= stage[axis] + VERGE);
    if (!isNear && !overlap(box, whole)) return [left, top];
    const within = Math.max(0, Math.min(box.x, stage[0] - width));
    // Pushed in from an edge, it would cover what it names. Above a level force lies the arrow of the sum.
    if (side[1] === 0 && Math.abs(within - box.x) > GAP) box.y += isOwnForce ? HEIGHT + GAP : -HEIGHT;
    [box.x, box.y] = [within, Math.max(0, Math.min(box.y, stage[1] - HEIGHT))];

    const way = side[1] > 0 ? 1 : -1;
    const [onward, back] = [way, -way].map((way) => stacked(box, way, taken));
    const placed = onward.top >= 0 && onward.bottom <= stage[1] ? onward : back;
    taken.push(placed);
    return [left + placed.x - wanted.x, top + placed.y - wanted.y];
  });
}

/** `box`, moved down (1) or up (-1) until it is clear of the `taken`. */
function stacked(box: DOMRect, way: number, taken: DOMRect[]): DOMRect {
  const moved = DOMRect.fromRect(box);
  for (const other of [...taken].sort((a, b) => way * (a.y - b.y))) {
    if (overlap(moved, other)) moved.y = other.y + way * HEIGHT;
  }
  return moved;
}
