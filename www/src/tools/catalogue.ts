import springIcon from "lucide-static/icons/activity.svg";
import ballIcon from "lucide-static/icons/circle.svg";
import chargeIcon from "lucide-static/icons/circle-plus.svg";
import gearIcon from "lucide-static/icons/cog.svg";
import eraserIcon from "lucide-static/icons/eraser.svg";
import rodIcon from "lucide-static/icons/git-commit-horizontal.svg";
import grabIcon from "lucide-static/icons/hand.svg";
import brushIcon from "lucide-static/icons/magnet.svg";
import selectIcon from "lucide-static/icons/mouse-pointer-2.svg";
import orbitIcon from "lucide-static/icons/orbit.svg";
import wallIcon from "lucide-static/icons/pencil-line.svg";
import polygonIcon from "lucide-static/icons/pentagon.svg";
import pinIcon from "lucide-static/icons/pin.svg";
import emitterIcon from "lucide-static/icons/shower-head.svg";
import boxIcon from "lucide-static/icons/square.svg";
import * as own from "./icons";

/** Each option's values, the default first. They mirror `Choice` in src/editor/tools/editing/choice.rs. */
export const OPTIONS = {
  size: { label: "Size", values: { mixed: "Mixed", small: "Small", medium: "Medium", large: "Large" } },
  material: {
    label: "Material",
    values: { scene: "Usual", rubber: "Rubber", steel: "Steel", clay: "Clay", ice: "Ice" },
  },
  stroke: { label: "Stroke", values: { straight: "Straight", freehand: "Freehand" } },
  force: { label: "Force", values: { attract: "Attract", repel: "Repel" } },
  drive: { label: "Runs", values: { keys: "By the arrow keys", always: "Always" } },
  sign: { label: "Sign", values: { positive: "Positive", negative: "Negative" } },
  way: { label: "Points", values: { up: "Up", down: "Down", left: "Left", right: "Right" } },
  facing: { label: "Points", values: { out: "Out of the screen", in: "Into the screen" } },
  pinned: { label: "Pinned in place", on: false },
  adding: { label: "Add to the selection", on: false },
  snap: { label: "Snap", on: true },
};
export type OptionName = keyof typeof OPTIONS;

export interface Tool {
  id: string;
  label: string;
  icon: string;
  /** In a group, it may have none of its own. */
  key?: string;
  /** How to use it. */
  help: string;
  options?: OptionName[];
  /** Whether the keyboard needs one press to begin and another to end. */
  drags?: boolean;
  /** Whether picking it pauses the world, since parts would fall before they are joined. */
  pauses?: boolean;
  needsAttraction?: boolean;
  isRegion?: boolean;
}

/** One button on the rail. Its key picks the tool that was last used in it, and then each of the others. */
export interface Group {
  label: string;
  key: string;
  tools: Tool[];
}

export const BALL: Tool = {
  id: "ball",
  label: "Ball",
  icon: ballIcon,
  key: "1",
  help: "Click to add one, drag to throw it, hold to pour.",
  options: ["size", "material"],
};

export const SELECT: Tool = {
  id: "select",
  label: "Select",
  icon: selectIcon,
  key: "S",
  help: "Click a part, and again for all that is joined to it, or drag a box round several. Then drag them, or a handle.",
  options: ["adding", "snap"],
  drags: true,
};

const shape = (id: string, label: string, icon: string, help: string): Tool => {
  return { id, label, icon, help, options: ["material", "pinned"], drags: id !== "polygon", pauses: true };
};

export const SHAPES: Group = {
  label: "Shapes",
  key: "B",
  tools: [
    shape("box", "Box", boxIcon, "Drag from corner to corner."),
    shape("plank", "Plank", own.plankIcon, "Drag from end to end."),
    shape("wheel", "Wheel", own.wheelIcon, "Click for one, or drag from its hub to its rim."),
    shape("polygon", "Polygon", polygonIcon, "Click each corner, and then the first again."),
    shape("arc", "Arc", own.arcIcon, "Drag along the curve, or right round for a ring."),
    shape("freehand", "Freehand", own.freehandIcon, "Draw an outline, or an open line for a bent bar."),
  ],
};

const joint = (id: string, label: string, icon: string, help: string, more?: Partial<Tool>): Tool => {
  return { id, label, icon, help, pauses: true, ...more };
};
const LINKING = "Drag from one thing to another, or to an empty spot.";

export const JOINTS: Group = {
  label: "Joints",
  key: "J",
  tools: [
    joint("hinge", "Hinge", own.hingeIcon, "Click where two things overlap, or on one alone.", { key: "H" }),
    joint("motor", "Motor", own.motorIcon, "Click each wheel or joint that is to be driven.", {
      key: "M",
      options: ["drive"],
    }),
    joint("weld", "Weld", own.weldIcon, "Click where two things overlap to make them one."),
    joint("slider", "Slider", own.sliderIcon, "Drag from a thing the way that it is to slide.", { drags: true }),
    joint("rope", "Rope", own.ropeIcon, "Drag from one thing to another, over any pegs.", { drags: true }),
    joint("spring", "Spring", springIcon, LINKING, { key: "4", drags: true, pauses: false }),
    joint("rod", "Rod", rodIcon, LINKING, { key: "5", drags: true, pauses: false }),
    joint("gear", "Gear", gearIcon, "Drag from one wheel to another.", { drags: true }),
  ],
};

const region = (id: string, label: string, icon: string, what: string, ...options: OptionName[]): Tool => {
  return { id, label, icon, help: `Drag from corner to corner. ${what}`, options, drags: true, isRegion: true };
};

export const FIELDS: Group = {
  label: "Fields",
  key: "K",
  tools: [
    region("liquid", "Liquid", own.liquidIcon, "Light things float in it."),
    {
      id: "force",
      label: "Force",
      icon: own.forceIcon,
      help: "Drag from a thing the way to push it. A click stops the push.",
      drags: true,
      pauses: true,
    },
    {
      id: "sensor",
      label: "Sensor",
      icon: own.sensorIcon,
      help: "Drag a beam that lights up when crossed.",
      drags: true,
    },
    {
      id: "charge",
      label: "Charge",
      icon: chargeIcon,
      help: "Click a ball to charge it, or an empty spot for a new one. Drag to throw that.",
      options: ["sign", "pinned"],
    },
    region("electric", "Electric", own.electricIcon, "It pushes charges.", "way"),
    region("magnetic", "Magnetic", own.magneticIcon, "It turns moving charges.", "facing"),
  ],
};

const alone = (tool: Tool): Group => ({ label: tool.label, key: tool.key ?? "", tools: [tool] });

export const GROUPS: Group[] = [
  alone(BALL),
  alone({
    id: "grab",
    label: "Grab",
    icon: grabIcon,
    key: "2",
    help: "Drag a thing, a wall, an emitter or the view.",
    drags: true,
  }),
  alone(SELECT),
  SHAPES,
  alone({
    id: "wall",
    label: "Wall",
    icon: wallIcon,
    key: "3",
    help: "Drag to draw one.",
    options: ["stroke"],
    drags: true,
  }),
  JOINTS,
  FIELDS,
  alone({
    id: "pin",
    label: "Pin",
    icon: pinIcon,
    key: "6",
    help: "Click a thing to pin or free it, or an empty spot for a peg.",
  }),
  alone({
    id: "emitter",
    label: "Emitter",
    icon: emitterIcon,
    key: "7",
    help: "Click to place a source of balls, or drag to aim it.",
    options: ["size", "material"],
    drags: true,
  }),
  alone({
    id: "brush",
    label: "Brush",
    icon: brushIcon,
    key: "8",
    help: "Hold near things while the world plays.",
    options: ["force"],
    drags: true,
  }),
  alone({
    id: "eraser",
    label: "Eraser",
    icon: eraserIcon,
    key: "9",
    help: "Click or sweep over anything to remove it.",
  }),
  alone({
    id: "orbit",
    label: "Orbit",
    icon: orbitIcon,
    key: "O",
    help: "Click to put a ball in a circular orbit. Drag to say which way round.",
    options: ["size"],
    needsAttraction: true,
  }),
];

export const TOOLS: Tool[] = GROUPS.flatMap(({ tools }) => tools);
