import type { Impact } from "../pkg/carom.js";

/** What the pointer may do. Each is off unless named. */
export interface PointerActions {
  /** A click adds a ball, a drag launches one, and holding pours. */
  add?: boolean;
  /** Dragging a ball or a body carries it, and letting go throws it. */
  carry?: boolean;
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
  /**
   * Called after each frame that had impacts, with up to 1,000 of them in order of time. If the scene has bodies, take
   * them as `AnyImpact[]`.
   */
  onImpacts?: (impacts: Impact[]) => void;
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
  "onImpacts",
  "webgl",
];

/** Refuses what would otherwise be ignored. The engine checks the options that it is handed. */
export function checkOptions(options: MountOptions): void {
  const { background, keys = "focus", image, emoji, onImpacts } = options;
  const unknown = Object.keys(options).find((name) => !(NAMES as string[]).includes(name));
  if (unknown) throw new Error(`unknown option \`${unknown}\`; expected one of ${NAMES.join(", ")}`);
  if (background && !CSS.supports("color", background)) throw new Error(`background: "${background}" is not a colour`);
  if (keys !== "focus" && keys !== "page") throw new Error('keys: must be "focus" or "page"');
  if (image && emoji) throw new Error("give `image` or `emoji`, not both");
  if (onImpacts && typeof onImpacts !== "function") throw new Error("onImpacts: must be a function");
}
