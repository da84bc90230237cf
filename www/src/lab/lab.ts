import type { Sandbox } from "../sandbox";
import { Instruments, type Part, type Progress } from "./instruments";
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

  /** What the inspector shows. */
  get part(): Part {
    const { part, ball } = this.#setup;
    return part ?? (ball === null ? { kind: "world", id: 0 } : { kind: "ball", id: ball });
  }

  /** Takes up the set-up of the running scene. One with a note and no set-up opens the lab to show it. */
  adopt(): void {
    const { lab, note } = this.sandbox.view.world.about();
    this.#setup = readSetup(lab ?? { open: Boolean(note) });
    if (this.#setup.ball !== null && this.instruments.face(this.#setup.ball)) {
      this.sandbox.runner.labChoose(this.#setup.ball);
    }
    this.#order();
  }

  update(changes: Partial<Setup>): void {
    this.#setup = { ...this.#setup, ...changes };
    this.sandbox.runner.labKeepSetup(writeSetup(this.#setup));
    this.#order();
  }

  choose(part: Part): void {
    if (part.kind === "ball") this.sandbox.runner.labChoose(part.id);
    this.update(part.kind === "ball" && this.isWorthMeasuring(part.id) ? { ball: part.id, part: null } : { part });
  }

  /** A peg, or the sun of the ball that is being measured, is only inspected: graphs and trials stay with that ball. */
  isWorthMeasuring(id: number): boolean {
    const { instruments } = this;
    const { ball } = this.#setup;
    if (instruments.properties({ kind: "ball", id }, false)?.pinned) return false;
    // A moon's planet has an orbit of its own to measure.
    return ball === null || instruments.orbit(ball)?.primary !== id || instruments.orbit(id) !== null;
  }

  #order(): void {
    const { open, graphs, part } = this.#setup;
    const totals = open && graphs.some(({ y, of }) => y !== "speeds" && of !== "ball");
    this.sandbox.runner.labOrder({ ...this.#setup, totals, part: open ? part : null });
  }
}
