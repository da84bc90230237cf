/** Layout jitters by less than this part of a pixel as the page scrolls, which must not wake a resting pile. */
const GRAIN = 1 / 8;

/** Returns a function that measures the obstacles as `Runner.placeObstacles` takes them. */
export function obstacleGauge(canvas: HTMLCanvasElement, obstacles: string | Iterable<Element>): () => Float64Array {
  // An iterator can be read only once.
  const source = typeof obstacles === "string" ? obstacles : [...obstacles];
  return () => {
    const frame = canvas.getBoundingClientRect();
    // A transform may scale the canvas, and the page with it.
    const scale = canvas.clientWidth / frame.width;
    const elements = typeof source === "string" ? [...document.querySelectorAll(source)] : source;
    const boxes = elements.flatMap((element) => {
      const { x, y, width, height } = element.getBoundingClientRect();
      const overlaps = x <= frame.right && x + width >= frame.x && y <= frame.bottom && y + height >= frame.y;
      if (!overlaps || width * height === 0 || !(scale > 0) || element.contains(canvas)) return [];
      const box = [x + width / 2 - frame.x, y + height / 2 - frame.y, width, height].map((length) => length * scale);
      return [...box, cornerRadius(element, Math.min(width, height) * scale)];
    });
    return Float64Array.from(boxes, (length) => Math.round(length / GRAIN) * GRAIN);
  };
}

function cornerRadius(element: Element, shorterSide: number): number {
  const radius = getComputedStyle(element).borderTopLeftRadius;
  return (Number.parseFloat(radius) || 0) * (radius.endsWith("%") ? shorterSide / 100 : 1);
}
