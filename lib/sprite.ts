import type { MountOptions } from "./options.js";

/** In pixels. A power of two, so that each smaller copy of the texture is an exact half. */
const SIZE = 256;
const MIDDLE = SIZE / 2;
/** An emoji's font size over the ball's diameter: a round one then just fills the ball. */
const EMOJI_SCALE = 0.84;

/** What to draw in place of each ball, if anything: a square that is clear outside its circle. */
export async function spriteFor({ image, emoji }: MountOptions): Promise<HTMLCanvasElement | undefined> {
  if (!image && !emoji) return undefined;
  const canvas = Object.assign(document.createElement("canvas"), { width: SIZE, height: SIZE });
  const context = canvas.getContext("2d") as CanvasRenderingContext2D;
  context.arc(MIDDLE, MIDDLE, MIDDLE, 0, 2 * Math.PI);
  context.clip();
  if (image) cover(context, await loadImage(image));
  if (emoji) write(context, emoji);
  return canvas;
}

async function loadImage(src: string): Promise<HTMLImageElement> {
  // WebGL refuses an image from another origin unless it comes by CORS.
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  await image.decode().catch((cause) => {
    throw new Error(`image: could not load ${src}`, { cause });
  });
  return image;
}

function cover(context: CanvasRenderingContext2D, image: HTMLImageElement): void {
  // An SVG may have no size of its own.
  const shape = image.width / image.height || 1;
  const [width, height] = [SIZE * Math.max(shape, 1), SIZE / Math.min(shape, 1)];
  context.drawImage(image, MIDDLE - width / 2, MIDDLE - height / 2, width, height);
}

function write(context: CanvasRenderingContext2D, emoji: string): void {
  context.font = `${EMOJI_SCALE * SIZE}px sans-serif`;
  // For a glyph with no colours of its own, on a page of any brightness.
  context.fillStyle = "#7c8894";
  const ink = context.measureText(emoji);
  const x = MIDDLE + (ink.actualBoundingBoxLeft - ink.actualBoundingBoxRight) / 2;
  context.fillText(emoji, x, MIDDLE + (ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2);
}
