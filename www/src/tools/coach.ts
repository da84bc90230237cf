import type { Sandbox, Status } from "../sandbox";
import { FIELDS, SELECT, SHAPES, type Tool } from "./catalogue";

const ARROWS = ["←", "→", "↑", "↓"];
/** So many balls would be in the way of a machine. */
const CROWD = 100;

/** Has the hint line say what to do next while a machine is built, until the builder has driven one. */
export function addCoach(sandbox: Sandbox, inHand: () => Tool): void {
  let [hasBuilt, hasDriven] = [false, false];
  let shown = "";

  function advice(tool: Tool, status: Status): string {
    const { playing, drafting, arrows, selected } = status;
    if (drafting) return "Add more corners, then click the first again to close the shape.";
    if (FIELDS.tools.includes(tool)) return tool.help;
    if (hasDriven) return "";
    const keys = hasBuilt ? ARROWS.filter((_, index) => arrows[index]).join(" ") : "";
    if (playing) return keys && `Drive it with ${keys}`;
    if (tool === SELECT) return selected > 0 ? "" : "Click a part, or drag a box round several.";
    if (SHAPES.tools.includes(tool)) return onShapes(tool, status);
    if (tool.pauses) return onJoints(tool, status, keys);
    return keys && `Press Play, and drive with ${keys}`;
  }

  sandbox.watch((status) => {
    hasBuilt ||= inHand().pauses === true;
    hasDriven ||= status.playing && status.steering && status.arrows.includes(true) && shown !== "";
    const hint = advice(inHand(), status);
    if (hint !== shown) sandbox.dispatchEvent(new CustomEvent("hint", { detail: hint }));
    shown = hint;
  });
}

function onShapes({ id, help }: Tool, { building: { bodies, loose }, balls }: Status): string {
  if (bodies === 0)
    return `${help} ${balls > CROWD ? "Clear, below, makes room." : "Time stands still until you press Play."}`;
  if (!loose || (id !== "box" && id !== "wheel" && bodies > 2)) return help;
  if (bodies > 2) return "Join what overlaps under Joints. A Motor drives a wheel.";
  if (id === "wheel") return "Click for a wheel. A car needs two that overlap its body.";
  return id === "box" && bodies === 1 ? "For a car, pick Wheel under Shapes." : `${help} Joints hold shapes together.`;
}

function onJoints({ id, help }: Tool, { building: { joints, loose } }: Status, keys: string): string {
  if (joints === 0 || (id !== "hinge" && id !== "motor")) return help;
  if (loose || (keys && joints === 1)) return `${help} Then press Play.`;
  return keys
    ? `Wall draws a ramp. Press Play, and drive with ${keys}`
    : "Press Play to try it. A Motor makes a hinge turn.";
}
