import { sceneAtStart } from "../../../pkg/carom";
import ballPit from "../../scenes/ball-pit.json";
import billiardBreak from "../../scenes/billiard-break.json";
import birthOfPlanets from "../../scenes/birth-of-planets.json";
import bounceToRest from "../../scenes/bounce-to-rest.json";
import brakingAndDrag from "../../scenes/braking-and-drag.json";
import clock from "../../scenes/clock.json";
import countingPi from "../../scenes/counting-pi.json";
import dominoes from "../../scenes/dominoes.json";
import doublePendulum from "../../scenes/double-pendulum.json";
import driftingOut from "../../scenes/drifting-out.json";
import elasticSpheres from "../../scenes/elastic-spheres.json";
import fadingColours from "../../scenes/fading-colours.json";
import figureEight from "../../scenes/figure-eight.json";
import fountain from "../../scenes/fountain.json";
import galtonBoard from "../../scenes/galton-board.json";
import gas from "../../scenes/gas.json";
import loopTheLoop from "../../scenes/loop-the-loop.json";
import marbleMachine from "../../scenes/marble-machine.json";
import massOnASpring from "../../scenes/mass-on-a-spring.json";
import newtonsCradle from "../../scenes/newtons-cradle.json";
import pinball from "../../scenes/pinball.json";
import rollingRace from "../../scenes/rolling-race.json";
import ropeBridge from "../../scenes/rope-bridge.json";
import ship from "../../scenes/ship.json";
import snow from "../../scenes/snow.json";
import softBody from "../../scenes/soft-body.json";
import strandbeest from "../../scenes/strandbeest.json";
import sunAndEarth from "../../scenes/sun-and-earth.json";
import trebuchet from "../../scenes/trebuchet.json";
import tumblingDrum from "../../scenes/tumbling-drum.json";
import twoGalaxies from "../../scenes/two-galaxies.json";
import wreckingBall from "../../scenes/wrecking-ball.json";
import { msg } from "../language";
import { entry, type Group } from "./entry";
import { LESSONS } from "./lessons";

export type { Entry } from "./entry";

export const OPENING = entry("ball-pit", ballPit, { steps: 120 });

export const GALLERY: Group[] = [
  {
    title: msg("Bounce"),
    entries: [
      entry("bounce-to-rest", bounceToRest, { steps: 335 }),
      OPENING,
      entry("fading-colours", fadingColours, { steps: 330 }),
      entry("rolling-race", rollingRace, { steps: 340 }),
    ],
  },
  {
    title: msg("Machines"),
    entries: [
      entry("dominoes", dominoes, { steps: 330 }),
      entry("wrecking-ball", wreckingBall, { steps: 0 }),
      entry("marble-machine", marbleMachine, { steps: 300 }),
      entry("loop-the-loop", loopTheLoop, { steps: 225 }),
      entry("rope-bridge", ropeBridge, { steps: 30 }),
      entry("trebuchet", trebuchet, { steps: 88 }),
      entry("clock", clock, { steps: 0 }),
      entry("strandbeest", strandbeest, { steps: 60 }),
      entry("tumbling-drum", tumblingDrum, { steps: 300 }),
      entry("pinball", pinball, { steps: 110 }),
    ],
  },
  {
    title: msg("Edges and drag"),
    entries: [
      entry("drifting-out", driftingOut, { steps: 180, tally: "balls" }),
      entry("snow", snow, { steps: 0 }),
      entry("fountain", fountain, { steps: 180 }),
      entry("ship", ship, { steps: 0 }),
      entry("braking-and-drag", brakingAndDrag, { steps: 170 }),
    ],
  },
  {
    title: msg("Impacts"),
    entries: [
      entry("elastic-spheres", elasticSpheres, { steps: 0 }),
      entry("newtons-cradle", newtonsCradle, { steps: 0 }),
      entry("billiard-break", billiardBreak, { steps: 45 }),
      entry("galton-board", galtonBoard, { steps: 1500 }),
      entry("counting-pi", countingPi, { steps: 0, tally: "impacts" }),
      entry("gas", gas, { steps: 70, big: true }),
    ],
  },
  {
    title: msg("Sky"),
    entries: [
      entry("sun-and-earth", sunAndEarth, { steps: 520 }),
      entry("figure-eight", figureEight, { steps: 640 }),
      entry("birth-of-planets", birthOfPlanets, { steps: 300 }),
      entry("two-galaxies", twoGalaxies, { steps: 360, big: true }),
    ],
  },
  {
    title: msg("Links"),
    entries: [
      entry("mass-on-a-spring", massOnASpring, { steps: 0 }),
      entry("double-pendulum", doublePendulum, { steps: 560 }),
      entry("soft-body", softBody, { steps: 45 }),
    ],
  },
];

export const ENTRIES = [...GALLERY, ...LESSONS].flatMap(({ entries }) => entries);

export const BLANK = {
  version: 1,
  gravity: [0, -9.81],
  bounds: { min: [0, 0], max: [12.5, 7.5] },
  view: { boundsFollowWindow: true },
};

/** The text of the gallery's scene of this name, or else of an empty one. */
export function sceneNamed(name: string): string {
  const entry = ENTRIES.find((entry) => entry.name === name);
  return entry?.text ?? JSON.stringify({ ...BLANK, name: name || undefined });
}

/** The names of a sound scene's starts. */
export function startsOf(text: string): string[] {
  // A save has none, and may be very long.
  if (!text.includes('"starts"')) return [];
  const { starts = [] }: { starts?: { name: string }[] } = JSON.parse(text);
  return starts.map(({ name }) => name);
}

/** The start of a gallery scene that is the scene as it is written. */
export function plainStartOf(text: string): string | undefined {
  const { starts = [] }: { starts?: { name: string; patch?: object }[] } = JSON.parse(text);
  return starts.find(({ patch = {} }) => Object.keys(patch).length === 0)?.name;
}

/** The scene that begins at the start with this name, if one is named. */
export function withStart(text: string, start: string | undefined): string {
  return start === undefined ? text : sceneAtStart(text, start);
}
