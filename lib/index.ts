import { defineElement } from "./element.js";

export type {
  About,
  Air,
  AnyImpact,
  Attraction,
  Ball,
  Body,
  Bounds,
  Contact,
  Coulomb,
  Drag,
  Emitter,
  Energy,
  Fill,
  Impact,
  Joint,
  Motor,
  Party,
  Patch,
  RayHit,
  Recipe,
  Region,
  Rod,
  Scene,
  Settings,
  Shape,
  Spring,
  Thing,
  Totals,
  Wall,
  Warning,
  WorldEvent,
} from "../pkg/carom.js";
export type { SceneElement } from "./element.js";
export type { MountOptions, PointerActions } from "./options.js";
export { ready } from "./ready.js";
export { mount, type SceneInput, type View } from "./view.js";
export { World } from "./world.js";

defineElement();
