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
import { type Message, msg } from "../language";
import * as own from "./icons";

/** Each option's values, the default first. They mirror `Choice` in src/editor/tools/editing/choice.rs. */
export const OPTIONS = {
  size: {
    label: msg("Size"),
    values: { mixed: msg("Mixed"), small: msg("Small"), medium: msg("Medium"), large: msg("Large") },
  },
  material: {
    label: msg("Material"),
    values: { scene: msg("Usual"), rubber: msg("Rubber"), steel: msg("Steel"), clay: msg("Clay"), ice: msg("Ice") },
  },
  stroke: { label: msg("Stroke"), values: { straight: msg("Straight"), freehand: msg("Freehand") } },
  force: { label: msg("Force"), values: { attract: msg("Attract"), repel: msg("Repel") } },
  drive: { label: msg("Runs"), values: { keys: msg("By the arrow keys"), always: msg("Always") } },
  sign: { label: msg("Sign"), values: { positive: msg("Positive"), negative: msg("Negative") } },
  way: { label: msg("Points"), values: { up: msg("Up"), down: msg("Down"), left: msg("Left"), right: msg("Right") } },
  facing: { label: msg("Points"), values: { out: msg("Out of the screen"), in: msg("Into the screen") } },
  pinned: { label: msg("Pinned in place"), on: false },
  adding: { label: msg("Add to the selection"), on: false },
  snap: { label: msg("Snap"), on: true },
};
export type OptionName = keyof typeof OPTIONS;

export interface Tool {
  id: string;
  label: Message;
  icon: string;
  /** In a group, it may have none of its own. */
  key?: string;
  /** How to use it. */
  help: Message;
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
  label: Message;
  key: string;
  tools: Tool[];
}

export const BALL: Tool = {
  id: "ball",
  label: msg("Ball"),
  icon: ballIcon,
  key: "1",
  help: msg("Click to add one, drag to throw it, hold to pour."),
  options: ["size", "material"],
};

export const SELECT: Tool = {
  id: "select",
  label: msg("Select"),
  icon: selectIcon,
  key: "S",
  help: msg(
    "Click a part, and again for all that is joined to it, or drag a box round several. Then drag them, or a handle.",
  ),
  options: ["adding", "snap"],
  drags: true,
};

const shape = (id: string, label: Message, icon: string, help: Message): Tool => {
  return { id, label, icon, help, options: ["material", "pinned"], drags: id !== "polygon", pauses: true };
};

export const SHAPES: Group = {
  label: msg("Shapes"),
  key: "B",
  tools: [
    shape("box", msg("Box"), boxIcon, msg("Drag from corner to corner.")),
    shape("plank", msg("Plank"), own.plankIcon, msg("Drag from end to end.")),
    shape("wheel", msg("Wheel"), own.wheelIcon, msg("Click for one, or drag from its hub to its rim.")),
    shape("polygon", msg("Polygon"), polygonIcon, msg("Click each corner, and then the first again.")),
    shape("arc", msg("Arc"), own.arcIcon, msg("Drag along the curve, or right round for a ring.")),
    shape("freehand", msg("Freehand"), own.freehandIcon, msg("Draw an outline, or an open line for a bent bar.")),
  ],
};

const joint = (id: string, label: Message, icon: string, help: Message, more?: Partial<Tool>): Tool => {
  return { id, label, icon, help, pauses: true, ...more };
};
const LINKING = msg("Drag from one thing to another, or to an empty spot.");

export const JOINTS: Group = {
  label: msg("Joints"),
  key: "J",
  tools: [
    joint("hinge", msg("Hinge"), own.hingeIcon, msg("Click where two things overlap, or on one alone."), { key: "H" }),
    joint("motor", msg("Motor"), own.motorIcon, msg("Click each wheel or joint that is to be driven."), {
      key: "M",
      options: ["drive"],
    }),
    joint("weld", msg("Weld"), own.weldIcon, msg("Click where two things overlap to make them one.")),
    joint("slider", msg("Slider"), own.sliderIcon, msg("Drag from a thing the way that it is to slide."), {
      drags: true,
    }),
    joint("rope", msg("Rope"), own.ropeIcon, msg("Drag from one thing to another, over any pegs."), { drags: true }),
    joint("spring", msg("Spring"), springIcon, LINKING, { key: "4", drags: true, pauses: false }),
    joint("rod", msg("Rod"), rodIcon, LINKING, { key: "5", drags: true, pauses: false }),
    joint("gear", msg("Gear"), gearIcon, msg("Drag from one wheel to another."), { drags: true }),
  ],
};

const region = (id: string, label: Message, icon: string, help: Message, ...options: OptionName[]): Tool => {
  return { id, label, icon, help, options, drags: true, isRegion: true };
};

export const FIELDS: Group = {
  label: msg("Fields"),
  key: "K",
  tools: [
    region("liquid", msg("Liquid"), own.liquidIcon, msg("Drag from corner to corner. Light things float in it.")),
    {
      id: "force",
      label: msg("Force"),
      icon: own.forceIcon,
      help: msg("Drag from a thing the way to push it. A click stops the push."),
      drags: true,
      pauses: true,
    },
    {
      id: "sensor",
      label: msg("Sensor"),
      icon: own.sensorIcon,
      help: msg("Drag a beam that lights up when crossed."),
      drags: true,
    },
    {
      id: "charge",
      label: msg("Charge"),
      icon: chargeIcon,
      help: msg("Click a ball to charge it, or an empty spot for a new one. Drag to throw that."),
      options: ["sign", "pinned"],
    },
    region("electric", msg("Electric"), own.electricIcon, msg("Drag from corner to corner. It pushes charges."), "way"),
    region(
      "magnetic",
      msg("Magnetic"),
      own.magneticIcon,
      msg("Drag from corner to corner. It turns moving charges."),
      "facing",
    ),
  ],
};

const alone = (tool: Tool): Group => ({ label: tool.label, key: tool.key ?? "", tools: [tool] });

export const GROUPS: Group[] = [
  alone(BALL),
  alone({
    id: "grab",
    label: msg("Grab"),
    icon: grabIcon,
    key: "2",
    help: msg("Drag a thing, a wall, an emitter or the view."),
    drags: true,
  }),
  alone(SELECT),
  SHAPES,
  alone({
    id: "wall",
    label: msg("Wall"),
    icon: wallIcon,
    key: "3",
    help: msg("Drag to draw one."),
    options: ["stroke"],
    drags: true,
  }),
  JOINTS,
  FIELDS,
  alone({
    id: "pin",
    label: msg("Pin"),
    icon: pinIcon,
    key: "6",
    help: msg("Click a thing to pin or free it, or an empty spot for a peg."),
  }),
  alone({
    id: "emitter",
    label: msg("Emitter"),
    icon: emitterIcon,
    key: "7",
    help: msg("Click to place a source of balls, or drag to aim it."),
    options: ["size", "material"],
    drags: true,
  }),
  alone({
    id: "brush",
    label: msg("Brush"),
    icon: brushIcon,
    key: "8",
    help: msg("Hold near things while the world plays."),
    options: ["force"],
    drags: true,
  }),
  alone({
    id: "eraser",
    label: msg("Eraser"),
    icon: eraserIcon,
    key: "9",
    help: msg("Click or sweep over anything to remove it."),
  }),
  alone({
    id: "orbit",
    label: msg("Orbit"),
    icon: orbitIcon,
    key: "O",
    help: msg("Click to put a ball in a circular orbit. Drag to say which way round."),
    options: ["size"],
    needsAttraction: true,
  }),
];

export const TOOLS: Tool[] = GROUPS.flatMap(({ tools }) => tools);
