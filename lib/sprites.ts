// Makes the pictures that the engine draws on things, or in their place.

import type { MountOptions } from "./options.js";

type Context = CanvasRenderingContext2D;

/** The order is that of `Medium` in src/render/sprites.rs. */
const MEDIA = ["round image", "image", "emoji", "text"] as const;
/** In pixels, for the picture that all balls share. A power of two, so that each smaller copy is an exact half. */
const SHARED_SIDE = 256;
/** An emoji's font size over the ball's diameter: a round one then just fills the ball. */
const EMOJI_SCALE = 0.84;
/** The most that words take of their thing: as a font size over its height, and of its width. */
const TEXT_SCALE = 0.55;
const TEXT_WIDTH = 0.8;
/** For a glyph with no colours of its own, and for an image that failed, on a page of any brightness. */
const GREY = "#7c8894";

/** What to draw in place of each ball, if anything: a square that is clear outside its circle. */
export async function sharedSprite({ image, emoji }: MountOptions): Promise<HTMLCanvasElement | undefined> {
  if (!image && !emoji) return undefined;
  const context = blank(SHARED_SIDE, SHARED_SIDE);
  crop(context);
  if (image) cover(context, await loadImage(image));
  if (emoji) writeEmoji(context, emoji);
  return context.canvas;
}

/** Those of single things. An image is clear until it has loaded. */
export class Sprites {
  readonly #images = new Map<string, HTMLImageElement | "loading" | "failed">();

  /** Words take the font of `styled`. `settled` is called when an image has come, or with why it has not. */
  constructor(
    readonly styled: Element,
    readonly settled: (failure?: Error) => void,
  ) {}

  /** Sizes are in CSS pixels, and `ink` is 0xRRGGBBAA. */
  make(medium: number, source: string, width: number, height: number, ink: number): HTMLCanvasElement {
    const [kind, density] = [MEDIA[medium], devicePixelRatio > 1 ? 2 : 1];
    const context = blank(width * density, height * density);
    if (kind === "emoji") writeEmoji(context, source);
    else if (kind === "text") writeText(context, source, getComputedStyle(this.styled).fontFamily, ink);
    else this.#drawImage(context, source, kind === "round image");
    return context.canvas;
  }

  #drawImage(context: Context, source: string, isRound: boolean): void {
    const [image, { width, height }] = [this.#images.get(source), context.canvas];
    if (isRound) crop(context);
    if (!image) this.#load(source);
    else if (image === "failed") context.fillRect(0, 0, width, height);
    else if (image === "loading") return;
    else if (isRound) cover(context, image);
    else context.drawImage(image, 0, 0, width, height);
  }

  #load(source: string): void {
    const settle = (image: HTMLImageElement | "failed", failure?: Error) => {
      this.#images.set(source, image);
      this.settled(failure);
    };
    this.#images.set(source, "loading");
    loadImage(source).then(settle, (failure) => settle("failed", failure));
  }
}

function blank(width: number, height: number): Context {
  const context = Object.assign(document.createElement("canvas"), { width, height }).getContext("2d") as Context;
  return Object.assign(context, { fillStyle: GREY, imageSmoothingQuality: "high" });
}

function crop(context: Context): void {
  const middle = context.canvas.width / 2;
  context.arc(middle, middle, middle, 0, 2 * Math.PI);
  context.clip();
}

async function loadImage(src: string): Promise<HTMLImageElement> {
  // WebGL refuses an image from another origin unless it comes by CORS.
  const image = Object.assign(new Image(), { crossOrigin: "anonymous", src });
  await image.decode().catch((cause) => {
    throw new Error(`image: could not load ${src.slice(0, 200)}`, { cause });
  });
  return image;
}

function cover(context: Context, image: HTMLImageElement): void {
  // An SVG may have no size of its own.
  const [shape, side] = [image.width / image.height || 1, context.canvas.width];
  const [width, height] = [side * Math.max(shape, 1), side / Math.min(shape, 1)];
  context.drawImage(image, (side - width) / 2, (side - height) / 2, width, height);
}

function writeEmoji(context: Context, emoji: string): void {
  const { width } = context.canvas;
  context.font = `${EMOJI_SCALE * width}px sans-serif`;
  const ink = context.measureText(emoji);
  const x = (width + ink.actualBoundingBoxLeft - ink.actualBoundingBoxRight) / 2;
  context.fillText(emoji, x, (width + ink.actualBoundingBoxAscent - ink.actualBoundingBoxDescent) / 2);
}

function writeText(context: Context, text: string, family: string, ink: number): void {
  const { width, height } = context.canvas;
  const setSize = (size: number) => Object.assign(context, { font: `600 ${size}px ${family}` });
  const tallest = TEXT_SCALE * height;
  setSize(tallest * Math.min(1, (TEXT_WIDTH * width) / setSize(tallest).measureText(text).width));
  Object.assign(context, { fillStyle: `#${(ink >>> 0).toString(16).padStart(8, "0")}`, textAlign: "center" });
  // Capitals and digits are centred, so that the words of like things share a baseline.
  context.fillText(text, width / 2, (height + context.measureText("H").actualBoundingBoxAscent) / 2);
}
