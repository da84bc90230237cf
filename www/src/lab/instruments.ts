// What src/web/lab.rs measures.

import type { Runner } from "../../../pkg/carom.js";
import type {
  Entry,
  Face,
  Fit,
  Label,
  Lettering,
  Orbit,
  PartId as Part,
  Pass,
  Peak,
  Progress,
  Speeds,
  Thing,
} from "../../../pkg/results.js";
import { inSentence, t } from "../language";
import type { Sandbox } from "../sandbox";
import { numbered } from "../ui/kinds";
import type { Moment, Reading } from "./lesson";
import { isSame, isThing, partNamed, type Value } from "./parts";
import { forceName, type Quantity } from "./quantities";
import { hides, withholds } from "./veil";

export type { Motion, Party } from "../../../pkg/results.js";
export type { Entry, Face, Fit, Label, Lettering, Orbit, Part, Peak, Progress, Speeds, Thing };

export type Vector = [x: number, y: number];
export type Properties = Record<string, unknown>;

/** Where a method takes a `thing`, `null` stands for the whole world. What restates a hidden value comes as NaN. */
export class Instruments {
  private readonly runner: Runner;

  constructor(
    private readonly sandbox: Sandbox,
    private readonly hidden: () => Value[],
  ) {
    this.runner = sandbox.runner;
  }

  withholds(part: Part | null, quantity: Quantity): boolean {
    return withholds(this.hidden(), quantity, part);
  }

  withholdsReading({ of, y, x }: Reading): boolean {
    return [y, x].some((quantity) => quantity && quantity !== "time" && this.withholds(subjectOf(of), quantity));
  }

  /** From the run so far, or from the `whole` recording of one that is rewound. NaN until its moments have come. */
  read(reading: Reading, whole = false): number {
    const { take, of, y, x, from = "start", to = "now" } = reading;
    if (this.withholdsReading(reading)) return Number.NaN;
    const marks = { from: markOf(take === "value" ? "start" : from), to: markOf(to) };
    return this.runner.labRead({ take, of: subjectOf(of), y: y === "time" ? null : y, x, ...marks }, whole);
  }

  passes(): Pass[] {
    const passes: Pass[] = this.runner.labPasses();
    return passes.map((pass) => (this.withholds(pass.thing, "speed") ? { ...pass, speed: Number.NaN } : pass));
  }

  fit(law: string, xs: Float64Array, ys: Float64Array): Fit | null {
    return this.runner.labFit(law, xs, ys);
  }

  /** A draw from the standard normal distribution, which is the same for the same keys. */
  noise(keys: number[]): number {
    return this.runner.labNoise(Uint32Array.from(keys));
  }

  progress(): Progress {
    return this.runner.labProgress();
  }

  times(): Float64Array {
    return this.runner.labTimes();
  }

  column(thing: Part | null, quantity: Quantity): Float64Array {
    const column = this.runner.labColumn({ thing, quantity });
    return this.withholds(thing, quantity) ? column.fill(Number.NaN) : column;
  }

  peaks(thing: Part | null, quantity: Quantity): Peak[] {
    return this.withholds(thing, quantity) ? [] : this.runner.labPeaks({ thing, quantity });
  }

  impacts(first: number, count: number): Entry[] {
    const entries: Entry[] = this.runner.labImpacts(first, count);
    const unknown: Vector = [Number.NaN, Number.NaN];
    for (const party of entries
      .flatMap(({ parties }) => parties)
      .filter((party) => this.withholds(party, "momentum"))) {
      if (hides(this.hidden(), "mass", party)) party.mass = Number.NaN;
      for (const motion of [party.before, party.after]) {
        Object.assign(motion, { momentum: unknown, kinetic: Number.NaN });
        if (this.withholds(party, "speed")) motion.velocity = unknown;
      }
    }
    return entries;
  }

  orbit(thing: Thing): Orbit | null {
    return this.runner.labOrbit(thing);
  }

  speeds(): Speeds {
    return this.runner.labSpeeds();
  }

  lettering(): Lettering {
    return this.runner.labLettering();
  }

  /** What a label of the free-body diagram says of a force on `thing`. Its size is NaN if that is withheld. */
  forceOf({ force }: Label, thing: Thing | null): { name: string; size: number; degrees: number } | null {
    if (!force) return null;
    const [quantity, [x, y]] = [force[0] as Quantity, force[1]];
    const size = (x || y) && this.withholds(thing, quantity) ? Number.NaN : Math.hypot(x, y);
    return { name: forceName(quantity), size, degrees: (Math.atan2(y, x) * 180) / Math.PI };
  }

  parts(atStart: boolean): Part[] {
    return this.runner.labParts(atStart);
  }

  partUnder({ offsetX, offsetY, pointerType }: PointerEvent): Part | null {
    return this.runner.labPartAt(offsetX, offsetY, pointerType === "touch");
  }

  properties(part: Part, atStart: boolean): Properties | null {
    return this.runner.labProperties(part, atStart);
  }

  /** Returns what is wrong with the changes, if they are refused. */
  type(part: Part, atStart: boolean, changes: Properties): string | undefined {
    return this.runner.labType({ part, atStart, changes });
  }

  face(thing: Thing): Face | null {
    return this.runner.labFace(thing);
  }

  /** What to call a part. Things that share a name are told apart by their ids. */
  nameOf(part: Part): string {
    const { kind, id } = part;
    if (kind === "world") return t("World");
    if (kind === "joint") return numbered({ kind: String(this.properties(part, false)?.type ?? kind), id });
    const name = isThing(part) ? this.face(part)?.name : null;
    if (!name) return numbered(part);
    const twin = this.progress().tracked.find((other) => other.name === name && !isSame(other, part));
    const shown = this.sandbox.wording(name, "part");
    return twin ? `${shown} (${twin.kind === kind ? id : inSentence(numbered(part))})` : shown;
  }
}

function subjectOf(name: string): Part | null {
  return name === "world" ? null : partNamed(name);
}

/** As `Mark` in src/lab/reading.rs has it. */
function markOf(moment: Moment): unknown {
  if (typeof moment === "number") return { time: moment };
  const [event, number] = moment.split(" ");
  return number ? { [event]: Number(number) } : event;
}
