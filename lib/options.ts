import type { Body, Impact, Thing } from "../pkg/carom.js";
import { checkFunction, checkKeys } from "./arguments.js";

/** What the pointer may do. Each is off unless named. */
export interface PointerActions {
  /** A click adds a ball, a drag launches one, and holding pours. */
  add?: boolean;
  /**
   * Dragging a ball or a body carries it, and letting go throws it. `"loose"` leaves what is pinned or driven alone, and
   * a function decides for each thing.
   */
  carry?: boolean | "loose" | ((thing: Thing) => unknown);
  /** The wheel and a pinch zoom; two fingers, the right button and a drag with Shift pan. The page no longer scrolls. */
  zoom?: boolean;
}

export interface MountOptions {
  /** By default, true only while the user asks for reduced motion. */
  paused?: boolean;
  /** A CSS colour. By default `--carom-stage`, or else transparent. */
  background?: string;
  /** Makes the scene's bounds follow the element's size. A scene with none gets solid ones. */
  walls?: boolean;
  /** The element whose shape the bounds follow, if not the one mounted on. */
  room?: Element;
  /** By default, `{ carry: true }`. */
  pointer?: PointerActions;
  /** Whether arrow keys work ships and motors only while the canvas has the focus (the default), or anywhere on the page. */
  keys?: "focus" | "page";
  /** The URL of an image to draw in place of each ball, cropped to a circle. */
  image?: string;
  /** An emoji to draw in place of each ball. */
  emoji?: string;
  /** Elements that balls and bodies bounce off, or a selector that is matched afresh at each frame. */
  obstacles?: string | Iterable<Element>;
  /** Elements that become bodies and follow them, or a selector that is matched afresh as the page changes. */
  elements?: string | Iterable<Element>;
  /** Keys for the body of each of `elements`, such as its `restitution`. */
  elementBody?: Partial<Body> | ((element: Element) => Partial<Body> | undefined);
  /**
   * Called after each frame that had impacts, with up to 1,000 of them in order of time. If the scene has bodies, take
   * them as `AnyImpact[]`.
   */
  onImpacts?: (impacts: Impact[]) => void;
  /** Impacts are heard, once the user has clicked or typed on the page. */
  sound?: boolean;
  /** False draws with Canvas 2D. By default the first four views on a page use WebGL, and the rest do not. */
  webgl?: boolean;
}

const NAMES: (keyof MountOptions)[] = [
  "paused",
  "background",
  "walls",
  "room",
  "pointer",
  "keys",
  "image",
  "emoji",
  "obstacles",
  "elements",
  "elementBody",
  "onImpacts",
  "sound",
  "webgl",
];

/** Refuses what would otherwise be ignored. The engine checks the options that it is handed. */
export function checkOptions(options: MountOptions): void {
  checkKeys("option", options, NAMES);
  const { background, keys = "focus", image, emoji, onImpacts, pointer, elementBody = {} } = options;
  if (background && !CSS.supports("color", background)) throw new Error(`background: "${background}" is not a colour`);
  if (keys !== "focus" && keys !== "page") throw new Error('keys: must be "focus" or "page"');
  if (image && emoji) throw new Error("give `image` or `emoji`, not both");
  if (onImpacts) checkFunction("onImpacts", onImpacts);
  if (typeof pointer?.carry === "string" && pointer.carry !== "loose") {
    throw new Error('pointer.carry: must be true, false, "loose" or a function');
  }
  if (Object(elementBody) !== elementBody) throw new Error("elementBody: must be an object or a function");
  for (const name of ["obstacles", "elements"] as const) checkElements(name, options[name]);
}

function checkElements(name: string, value: MountOptions["elements"]): void {
  if (!value) return;
  if (typeof value !== "string") {
    // An iterator can be read only once, and is checked no further.
    const isList = Symbol.iterator in Object(value) && (!Array.isArray(value) || value.every(isElement));
    if (!isList) throw new Error(`${name}: must be a selector, or a list of elements`);
    return;
  }
  try {
    document.createDocumentFragment().querySelector(value);
  } catch (cause) {
    throw new Error(`${name}: "${value}" is not a valid selector`, { cause });
  }
}

export const isElement = (value: unknown): value is Element => (value as Node | undefined)?.nodeType === 1;
