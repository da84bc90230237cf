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
  Vector,
  Wall,
  Warning,
  WorldEvent,
} from "../pkg/carom.js";
export type { Camera } from "./camera.js";
export type { SceneElement } from "./element.js";
export type { SceneAttributes } from "./jsx.js";
export type { StepEvent, WorldEventMap } from "./listeners.js";
export type { MountOptions, PointerActions } from "./options.js";
export type { PointingEvent } from "./pointing.js";
export { ready } from "./ready.js";
export type { DrawingEvent } from "./sheets.js";
export { mount, type SceneInput, type View, type ViewEventMap } from "./view.js";
export { World } from "./world.js";

defineElement();
