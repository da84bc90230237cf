import { t } from "../language";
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
    if (sandbox.isLocked()) return "";
    if (drafting) return t("Add more corners, then click the first again to close the shape.");
    if (FIELDS.tools.includes(tool)) return t(tool.help);
    if (hasDriven) return "";
    const keys = hasBuilt ? ARROWS.filter((_, index) => arrows[index]).join(" ") : "";
    if (playing) return keys && t("Drive it with {keys}", { keys });
    if (tool === SELECT) return selected > 0 ? "" : t("Click a part, or drag a box round several.");
    if (SHAPES.tools.includes(tool)) return onShapes(tool, status);
    if (tool.pauses) return onJoints(tool, status, keys);
    return keys && t("Press Play, and drive with {keys}", { keys });
  }

  sandbox.watch((status) => {
    hasBuilt ||= inHand().pauses === true;
    hasDriven ||= status.playing && status.steering && status.arrows.includes(true) && shown !== "";
    const hint = advice(inHand(), status);
    if (hint !== shown) sandbox.dispatchEvent(new CustomEvent("hint", { detail: hint }));
    shown = hint;
  });
}

function onShapes(tool: Tool, { building: { bodies, loose }, balls }: Status): string {
  const [{ id }, help] = [tool, t(tool.help)];
  if (bodies === 0)
    return `${help} ${balls > CROWD ? t("Clear, below, makes room.") : t("Time stands still until you press Play.")}`;
  if (!loose || (id !== "box" && id !== "wheel" && bodies > 2)) return help;
  if (bodies > 2) return t("Join what overlaps under Joints. A Motor drives a wheel.");
  if (id === "wheel") return t("Click for a wheel. A car needs two that overlap its body.");
  return id === "box" && bodies === 1
    ? t("For a car, pick Wheel under Shapes.")
    : `${help} ${t("Joints hold shapes together.")}`;
}

function onJoints(tool: Tool, { building: { joints, loose } }: Status, keys: string): string {
  const [{ id }, help] = [tool, t(tool.help)];
  if (joints === 0 || (id !== "hinge" && id !== "motor")) return help;
  if (loose || (keys && joints === 1)) return `${help} ${t("Then press Play.")}`;
  return keys
    ? t("Wall draws a ramp. Press Play, and drive with {keys}", { keys })
    : t("Press Play to try it. A Motor makes a hinge turn.");
}
