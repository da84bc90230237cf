import type { Sandbox } from "../sandbox";
import { Instruments, isSame, isThing, type Part, type Progress, type Thing } from "./instruments";
import { readSetup, type Setup, writeSetup } from "./setup";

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
    this.instruments = new Instruments(sandbox.runner);
  }

  get setup(): Readonly<Setup> {
    return this.#setup;
  }

  get note(): string {
    return this.sandbox.view.world.about().note ?? "";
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
    this.#order();
  }

  update(changes: Partial<Setup>): void {
    this.#setup = { ...this.#setup, ...changes };
    this.sandbox.runner.labKeepSetup(writeSetup(this.#setup));
    this.#order();
  }

  choose(part: Part): void {
    if (part.kind === "ball") this.sandbox.runner.labChoose(part.id);
    this.update(isThing(part) && this.isWorthMeasuring(part) ? { ...keysFor(part), part: null } : { part });
  }

  /** A peg, a ramp, or the sun of what is being measured, is only inspected: graphs and trials stay as they are. */
  isWorthMeasuring(thing: Thing): boolean {
    const { instruments, chosen } = this;
    if (instruments.properties(thing, false)?.pinned) return false;
    // A moon's planet has an orbit of its own to measure.
    return !chosen || !isSame(instruments.orbit(chosen)?.primary, thing) || instruments.orbit(thing) !== null;
  }

  #order(): void {
    const { open, graphs, part } = this.#setup;
    const totals = open && graphs.some(({ y, of }) => y !== "speeds" && of !== "ball");
    this.sandbox.runner.labOrder({ ...this.#setup, totals, part: open ? part : null });
  }
}

/** The keys of the set-up that make `thing` the chosen one. */
export function keysFor(thing: Thing | null): Pick<Setup, "ball" | "body"> {
  return { ball: thing?.kind === "ball" ? thing.id : null, body: thing?.kind === "body" ? thing.id : null };
}
