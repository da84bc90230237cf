import { defineElement } from "./element.js";

export type {
  About,
  Attraction,
  Ball,
  Bounds,
  Drag,
  Emitter,
  Energy,
  Fill,
  Impact,
  Patch,
  Recipe,
  Rod,
  Scene,
  Settings,
  Spring,
  Totals,
  Wall,
  Warning,
} from "../pkg/carom.js";
export type { SceneElement } from "./element.js";
export type { MountOptions, PointerActions } from "./options.js";
export { ready } from "./ready.js";
export { mount, type SceneInput, type View } from "./view.js";
export { World } from "./world.js";

defineElement();
