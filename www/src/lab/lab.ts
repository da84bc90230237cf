import type { Sandbox } from "../sandbox";
import { Instruments, type Part, type Progress, type Thing } from "./instruments";
import { type Moment, readLesson } from "./lesson";
import { isSame, isThing, partNamed } from "./parts";
import { GROUPS, isKindOfForce } from "./quantities";
import { readSetup, type Setup, writeSetup } from "./setup";
import { hides } from "./veil";

/** A piece of the panel. `refresh` brings it up to date, and is called only while it can be seen. */
export interface Section {
  element: HTMLElement;
  refresh(progress: Progress): void;
}

/** The lab's set-up and the author's note. Every change goes to the engine, and into the scene. */
export class Lab {
  readonly instruments: Instruments;
  #setup = readSetup(null);

  constructor(readonly sandbox: Sandbox) {
    this.instruments = new Instruments(sandbox, () => this.#setup.hidden);
    sandbox.hides = (key, part) => hides(this.#setup.hidden, key, part);
    sandbox.isLocked = () => this.#setup.locked;
  }

  get setup(): Readonly<Setup> {
    return this.#setup;
  }

  /** As it is shown. */
  get note(): string {
    return this.sandbox.wording(this.sandbox.view.world.about().note ?? "");
  }

  set note(note: string) {
    this.sandbox.view.world.setAbout({ note: note || null });
  }

  /** What graphs and trials follow. */
  get chosen(): Thing | null {
    const { ball, body } = this.#setup;
    if (ball !== null) return { kind: "ball", id: ball };
    return body === null ? null : { kind: "body", id: body };
  }

  /** What the inspector shows. */
  get part(): Part {
    return this.#setup.part ?? this.chosen ?? { kind: "world", id: 0 };
  }

  /** Takes up the set-up of the running scene. One with a note and no set-up opens the lab to show it. */
  adopt(): void {
    const { lab, note } = this.sandbox.view.world.about();
    this.#setup = readSetup(lab ?? { open: Boolean(note) });
    const { chosen } = this;
    if (chosen?.kind === "ball" && this.instruments.face(chosen)) this.sandbox.runner.labChoose(chosen.id);
    // A lesson is written back as the lab would write it, so that only a real change makes it the user's own work.
    if (lab && Object.keys(readLesson({})).some((key) => key in lab)) this.update({});
    else this.#order();
  }

  update(changes: Partial<Setup>): void {
    this.#setup = readSetup({ ...this.#setup, ...changes });
    this.sandbox.runner.labKeepSetup(writeSetup(this.#setup));
    this.#order();
  }

  choose(part: Part): void {
    if (part.kind === "ball") this.sandbox.runner.labChoose(part.id);
    this.update(isThing(part) && this.isWorthMeasuring(part) ? { ...keysFor(part), part: null } : { part });
  }

  /** The gates after it move up, and readings keep to theirs. One of this gate is left with the whole run. */
  removeGate(index: number): void {
    const { gates, readings } = this.#setup;
    const numberOf = (moment?: Moment): number => Number(/^gate (\d+)$/.exec(String(moment))?.[1]);
    const moved = (moment?: Moment): Moment | undefined =>
      numberOf(moment) > index + 1
        ? `gate ${numberOf(moment) - 1}`
        : numberOf(moment) === index + 1
          ? undefined
          : moment;
    this.update({
      gates: gates.filter((_, each) => each !== index),
      readings: readings.map((reading) => ({ ...reading, from: moved(reading.from), to: moved(reading.to) })),
    });
  }

  /** A peg, a ramp, or the sun of what is being measured, is only inspected: graphs and trials stay as they are. */
  isWorthMeasuring(thing: Thing): boolean {
    const { instruments, chosen } = this;
    if (instruments.properties(thing, false)?.pinned) return false;
    // A moon's planet has an orbit of its own to measure.
    return !chosen || !isSame(instruments.orbit(chosen)?.primary, thing) || instruments.orbit(thing) !== null;
  }

  #order(): void {
    const { open, graphs, readings, part, locked } = this.#setup;
    const wanted = open ? [...graphs, ...readings].filter(({ y }) => y !== "speeds") : [];
    const isOfGas = ({ y, x }: { y: string; x?: string }): boolean => y in GROUPS.GAS || String(x) in GROUPS.GAS;
    this.sandbox.runner.labOrder({
      ...this.#setup,
      totals: wanted.some((each) => (each.of === "world" || each.of === "each") && !isOfGas(each)),
      forces: wanted.some(({ y, x }) => isKindOfForce(y) || isKindOfForce(String(x))),
      gas: wanted.some(isOfGas),
      watched: wanted.flatMap(({ of }) => partNamed(of) ?? []),
      part: open ? part : null,
    });
    document.body.classList.toggle("locked", locked);
  }
}

/** The keys of the set-up that make `thing` the chosen one. */
export function keysFor(thing: Thing | null): Pick<Setup, "ball" | "body"> {
  return { ball: thing?.kind === "ball" ? thing.id : null, body: thing?.kind === "body" ? thing.id : null };
}
