export { World } from "../pkg/carom.js";
export { ready } from "./ready";
export { type MountOptions, mount, type PointerActions, type SceneInput, type View } from "./view";
