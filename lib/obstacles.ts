import { isPuppet } from "./elements.js";
import { cornerRadius } from "./styles.js";

/** Layout jitters by less than this part of a pixel as the page scrolls, which must not wake a resting pile. */
const GRAIN = 1 / 8;

/** The numbers of one obstacle, of which its footing is the last. */
const STRIDE = 6;

/** Returns a function that measures the obstacles as `Runner.placeObstacles` takes them. */
export function obstacleGauge(canvas: HTMLCanvasElement, obstacles: string | Iterable<Element>): () => Float64Array {
  // An iterator can be read only once.
  const source = typeof obstacles === "string" ? obstacles : [...obstacles];
  return () => {
    const frame = canvas.getBoundingClientRect();
    // A transform may scale the canvas, and the page with it.
    const scale = canvas.clientWidth / frame.width;
    const elements = typeof source === "string" ? [...document.querySelectorAll(source)] : source;
    const boxes = elements.flatMap((element, index) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const overlaps = x <= frame.right && x + width >= frame.x && y <= frame.bottom && y + height >= frame.y;
      if (!overlaps || width * height === 0 || !(scale > 0) || element.contains(canvas) || isPuppet(element)) return [];
      const box = [x + width / 2 - frame.x, y + height / 2 - frame.y, width, height].map((length) => length * scale);
      // An obstacle throws nothing while this changes: it is another element, or the page has shifted under it.
      const footing = index + 3 * innerWidth + 5 * innerHeight + 7 * frame.x + 11 * frame.y + 13 * scrolled(element);
      return [...box, cornerRadius(element, Math.min(width, height) * scale), footing];
    });
    return Float64Array.from(boxes, (length) => Math.round(length / GRAIN) * GRAIN);
  };
}

/** Whether two measurements have the same boxes in the same places on the canvas. */
export const areAlike = (a: Float64Array, b: Float64Array): boolean =>
  a.length === b.length && a.every((number, index) => number === b[index] || index % STRIDE === STRIDE - 1);

/** A sum of how far all that holds `element` has been scrolled. */
function scrolled({ parentElement: parent }: Element): number {
  return parent ? parent.scrollTop + 17 * parent.scrollLeft + scrolled(parent) : 0;
}
