import { type AnyImpact, type Body, type Joint, type Motor, mount, type Shape, type Thing, World } from "carom";

const shapes: Shape[] = [{ box: [2, 1], round: 0.1 }, { arc: 1, from: 0, to: 3 }, { circle: 1 }];
const wheel: Body = { position: [0, 0], shapes };
const [a, motor]: [Thing, Motor] = [{ body: 0 }, { speed: 1, most: 9, keys: "horizontal" }];
const hinge: Joint = { type: "hinge", a, b: { ball: 0 }, limits: [-1, 1], motor };
const world = new World({ version: 1, bodies: [wheel], joints: [hinge] });

world.setJoint(world.addJoint(hinge), { motor: { speed: 2 }, limits: null });
const state = world.body(0);
export const numbers: number[] = state ? [state.angle, state.mass, state.velocity[0], world.reaction(0)[1]] : [];

// @ts-expect-error
world.addJoint({ type: "pulley", a });
// @ts-expect-error
world.addBody({ position: [0, 0], shapes: [{ box: 1 }] });

function hear(impacts: AnyImpact[]): (number | undefined)[] {
  // @ts-expect-error
  impacts[0].ball.id;
  return impacts.map(({ ball, body, struck }) => ("body" in struck ? struck.body.id : (ball ?? body)?.id));
}

hear(world.takeImpacts());
await mount(document.body, { version: 1, bodies: [wheel] }, { onImpacts: hear });
