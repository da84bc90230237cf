// What else would give a hidden value away: the other ways to type it, and the quantities that only restate it.

import type { Part } from "./instruments";
import { isThing, nameFor, partNamed, type Value } from "./parts";
import type { Quantity } from "./quantities";

const VELOCITY = ["velocity", "speed", "direction"];
/** Keys of a part of which each tells something of the others. */
const KIN = [VELOCITY, ["mass", "moment"], ["from", "to", "length"]];

const SUMS: Quantity[] = ["potential", "mechanical", "lost"];
const NET: Quantity[] = ["force", "fx", "fy"];
const OF_MOTION: Quantity[] = ["px", "py", "momentum", "angularMomentum", "kinetic", "translation", "temperature"];
const OF_VELOCITY: Quantity[] = ["vx", "vy", "speed", "direction", ...OF_MOTION, "mechanical", "lost"];
const RESTATED: Record<string, Quantity[]> = {
  mass: [...OF_MOTION, ...SUMS, ...NET, "torque", "rotation", "gravity", "attraction", "weight"],
  ...Object.fromEntries(VELOCITY.map((key) => [key, OF_VELOCITY])),
  position: ["x", "y", "height"],
  angle: ["angle"],
  spin: ["spin"],
  force: [...NET, "applied", "appliedEnergy", ...SUMS],
  torque: ["torque"],
  gravity: ["ax", "ay", "acceleration", "gravity", "weight", ...SUMS, ...NET],
  length: ["length", "stretch"],
  swing: ["swing"],
  stiffness: ["springs", ...SUMS],
  temperature: ["temperature", "kinetic", "translation", "mechanical"],
};

const rootOf = (key: string): string => key.split(".")[0];

/** Whether the value at this path, or one within it, is hidden: of `part`, or else of any part. */
export function hides(hidden: Value[], key: string, part?: Part): boolean {
  const tells = (secret: string): boolean => {
    const [root, own] = [rootOf(secret), rootOf(key)];
    return (
      `${secret}.`.startsWith(`${key}.`) || (root !== own && KIN.some((kin) => kin.includes(root) && kin.includes(own)))
    );
  };
  return hidden.some((value) => (!part || value.of === nameFor(part)) && tells(value.key));
}

/** Whether this quantity of a part, or else of the world, restates a hidden value. */
export function withholds(hidden: Value[], quantity: Quantity, part: Part | null): boolean {
  return hidden.some(({ of, key }) => {
    const owner = partNamed(of);
    // A thing's values are in the world's totals. Those of the world and of links are in every thing's too.
    const bears = !part || of === nameFor(part) || (isThing(part) && owner !== null && !isThing(owner));
    return bears && RESTATED[rootOf(key)]?.includes(quantity);
  });
}
