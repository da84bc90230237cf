import { msg, t } from "../language";
import { button, relabel } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { amount, series } from "../ui/format";
import type { Lab, Section } from "./lab";
import { reading } from "./numbers";
import { remark } from "./widgets";

const START = msg("Start", "a stopwatch");

/** Times the run by hand. It counts simulated time, so slow motion and the timeline help. */
export class Stopwatch implements Section {
  readonly element: HTMLElement;
  readonly #face = h("output", { "aria-label": t("Stopwatch"), "aria-live": "off" });
  readonly #laps = remark();
  readonly #toggle = button({ label: t(START), run: () => this.#press() });
  readonly #lap = button({ label: t("Lap"), run: () => this.#mark() });
  /** The time at which it was started, and each lap. */
  #marks: number[] = [];
  #stopped: number | undefined;
  #take = -1;

  constructor(private readonly lab: Lab) {
    const zero = button({ label: t("Zero"), run: () => this.#set([]) });
    const buttons = h("span", { class: "lab-buttons" }, this.#toggle, this.#lap, zero);
    const row = h("div", { class: "lab-heading" }, h("h3", {}, t("Stopwatch")), this.#face, buttons);
    this.element = h("div", { class: "lab-fold lab-stopwatch" }, row, this.#laps);
  }

  /** NaN until it has been started in this run. */
  get elapsed(): number {
    if (this.#take !== this.lab.instruments.progress().take) return Number.NaN;
    return Math.max(0, (this.#stopped ?? this.lab.sandbox.status.time) - this.#marks[0]);
  }

  get #isRunning(): boolean {
    return !Number.isNaN(this.elapsed) && this.#stopped === undefined;
  }

  refresh(): void {
    const [{ elapsed }, label] = [this, this.#isRunning ? t("Stop") : t(START)];
    if (this.#toggle.title !== label) relabel(this.#toggle, { label });
    this.#lap.setAttribute("aria-disabled", String(!this.#isRunning));
    setText(this.#face, amount(reading(elapsed || 0), "s"));
    const laps = this.#marks.slice(1).map((mark, index) => reading(mark - this.#marks[index]));
    setText(
      this.#laps,
      laps.length > 0 && !Number.isNaN(elapsed) ? t("Laps: {times}", { times: amount(series(laps), "s") }) : "",
    );
  }

  #press(): void {
    const { time } = this.lab.sandbox.status;
    if (this.#isRunning) this.#set(this.#marks, time);
    else this.#set([time]);
  }

  #mark(): void {
    if (this.#isRunning) this.#set([...this.#marks, this.lab.sandbox.status.time]);
  }

  #set(marks: number[], stopped?: number): void {
    [this.#marks, this.#stopped, this.#take] = [marks, stopped, this.lab.instruments.progress().take];
    this.refresh();
  }
}
