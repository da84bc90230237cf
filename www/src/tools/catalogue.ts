import springIcon from "lucide-static/icons/activity.svg";
import ballIcon from "lucide-static/icons/circle.svg";
import eraserIcon from "lucide-static/icons/eraser.svg";
import rodIcon from "lucide-static/icons/git-commit-horizontal.svg";
import grabIcon from "lucide-static/icons/hand.svg";
import brushIcon from "lucide-static/icons/magnet.svg";
import orbitIcon from "lucide-static/icons/orbit.svg";
import wallIcon from "lucide-static/icons/pencil-line.svg";
import pinIcon from "lucide-static/icons/pin.svg";
import emitterIcon from "lucide-static/icons/shower-head.svg";

/** Each option's values, the default first. They mirror `Choice` in src/editor/tools/editing/choice.rs. */
export const OPTIONS = {
  size: { label: "Size", values: { mixed: "Mixed", small: "Small", medium: "Medium", large: "Large" } },
  material: {
    label: "Material",
    values: { scene: "Usual", rubber: "Rubber", steel: "Steel", clay: "Clay", ice: "Ice" },
  },
  stroke: { label: "Stroke", values: { straight: "Straight", freehand: "Freehand" } },
  force: { label: "Force", values: { attract: "Attract", repel: "Repel" } },
};
export type OptionName = keyof typeof OPTIONS;

export interface Tool {
  id: string;
  label: string;
  icon: string;
  key: string;
  /** How to use it. */
  help: string;
  options?: OptionName[];
  /** Whether the keyboard needs one press to begin and another to end. */
  drags?: boolean;
  needsAttraction?: boolean;
}

export const BALL: Tool = {
  id: "ball",
  label: "Ball",
  icon: ballIcon,
  key: "1",
  help: "Click to add one, drag to throw it, hold to pour.",
  options: ["size", "material"],
};

const LINKING = "Drag from one ball to another. An end on an empty spot is pinned there.";

export const TOOLS: Tool[] = [
  BALL,
  { id: "grab", label: "Grab", icon: grabIcon, key: "2", help: "Drag a ball, an emitter or the view.", drags: true },
  { id: "wall", label: "Wall", icon: wallIcon, key: "3", help: "Drag to draw one.", options: ["stroke"], drags: true },
  { id: "spring", label: "Spring", icon: springIcon, key: "4", help: LINKING, drags: true },
  { id: "rod", label: "Rod", icon: rodIcon, key: "5", help: LINKING, drags: true },
  {
    id: "pin",
    label: "Pin",
    icon: pinIcon,
    key: "6",
    help: "Click a ball to pin or free it, or an empty spot for a peg.",
  },
  {
    id: "emitter",
    label: "Emitter",
    icon: emitterIcon,
    key: "7",
    help: "Click to place a source of balls, or drag to aim it.",
    options: ["size", "material"],
    drags: true,
  },
  {
    id: "brush",
    label: "Brush",
    icon: brushIcon,
    key: "8",
    help: "Hold near balls while the world plays.",
    options: ["force"],
    drags: true,
  },
  { id: "eraser", label: "Eraser", icon: eraserIcon, key: "9", help: "Click or sweep over anything to remove it." },
  {
    id: "orbit",
    label: "Orbit",
    icon: orbitIcon,
    key: "O",
    help: "Click to put a ball in a circular orbit. Drag to say which way round.",
    options: ["size"],
    needsAttraction: true,
  },
];
