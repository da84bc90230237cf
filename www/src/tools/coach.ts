import type { Sandbox, Status } from "../sandbox";
import { JOINTS, SELECT, SHAPES, type Tool } from "./catalogue";

const ARROWS = ["←", "→", "↑", "↓"];

/** Has the hint line say what to do next while a machine is built, until the builder has driven one. */
export function addCoach(sandbox: Sandbox, inHand: () => Tool): void {
  let hasDriven = false;
  let shown = "";

  function advice(tool: Tool, { building, playing, drafting, arrows, selected }: Status): string {
    const [isShape, isJoint] = [SHAPES, JOINTS].map(({ tools }) => tool.pauses && tools.includes(tool));
    if (drafting) return "Add more corners, then click the first again to close the shape.";
    if (hasDriven) return "";
    if (tool === SELECT) return selected > 0 || playing ? "" : "Click a part, or drag a box round several.";
    if (!isShape && !isJoint) return "";
    const keys = ARROWS.filter((_, index) => arrows[index]).join(" ");
    if (playing) return keys && `Drive it with ${keys}`;
    if (building.bodies === 0 && isShape) return `${tool.help} Time stands still until you press Play.`;
    if (building.bodies === 1 && building.loose && isShape) {
      return tool.id === "wheel"
        ? "Put a wheel on the shape, so that they overlap."
        : "For a car, pick Wheel under Shapes, and add two.";
    }
    if (isShape)
      return building.loose ? "Join what overlaps under Joints. A Motor drives a wheel." : "Press Play to try it.";
    if (keys) return `Join any other wheel too. Then press Play, and drive with ${keys}`;
    return building.joints > 0 && tool.id !== "rope" ? "Press Play to try it. A Motor makes a hinge turn." : tool.help;
  }

  sandbox.watch((status) => {
    hasDriven ||= status.playing && status.steering && status.arrows.includes(true) && shown !== "";
    const hint = advice(inHand(), status);
    if (hint !== shown) sandbox.dispatchEvent(new CustomEvent("hint", { detail: hint }));
    shown = hint;
  });
}
