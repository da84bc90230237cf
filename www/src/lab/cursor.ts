import { msg, t } from "../language";
import { h } from "../ui/dom";
import { amount, localNumber, series } from "../ui/format";
import type { Chart, Curve } from "./curves";
import type { Vector } from "./instruments";
import type { Lab } from "./lab";
import { largest, reading } from "./numbers";
import type { Plot } from "./plot";
import { TIME } from "./quantities";
import { swatch } from "./widgets";

/** A value this much smaller than the rest of its graph reads as zero. */
const UNSEEN = 5e-5;

/** How many steps each key moves the cursor. */
const KEYS: Record<string, number> = {
  ArrowLeft: -1,
  ArrowDown: -1,
  ArrowRight: 1,
  ArrowUp: 1,
  PageDown: -30,
  PageUp: 30,
  Home: Number.NEGATIVE_INFINITY,
  End: Number.POSITIVE_INFINITY,
};

/**
 * Reads a graph's values into its legend: those of the moment on the stage, or of the point under the pointer.
 * Pressing, dragging and the arrow keys move the timeline there. While `select` is set, a drag gives it two times instead.
 */
export class Cursor {
  readonly legend = h("div", { class: "lab-legend" });
  select: ((times: Vector) => void) | undefined;
  /** The row at which a drag began. */
  #anchor: number | undefined;
  #chart: Chart | undefined;
  #scale = 0;
  /** The row of the moment on the stage. */
  #row = 0;
  #pointer: Vector | undefined;

  constructor(
    private readonly lab: Lab,
    private readonly plot: Plot,
  ) {
    const { element } = plot;
    const point = (event: PointerEvent): void => {
      this.#pointer = plot.pixelUnder(event);
      this.#read();
      if (!element.hasPointerCapture(event.pointerId)) return;
      const [row, times] = [this.#rowShown(), this.#times()];
      this.#anchor ??= row;
      if (!this.select || !times) this.#seek(row);
      else if (row !== this.#anchor)
        this.select([times[Math.min(row, this.#anchor)], times[Math.max(row, this.#anchor)]]);
    };
    element.addEventListener("pointerdown", (event) => {
      this.#anchor = undefined;
      // A finger may have come down to scroll the panel.
      if (event.button === 0) element.setPointerCapture(event.pointerId);
      if (event.pointerType !== "touch") point(event);
    });
    element.addEventListener("pointermove", point);
    element.addEventListener("pointerup", point);
    element.addEventListener("pointerleave", () => {
      this.#pointer = undefined;
      this.#read();
    });
    element.addEventListener("keydown", (event) => {
      if (!(event.key in KEYS)) return;
      event.preventDefault();
      this.#pointer = undefined;
      this.#seek(lab.instruments.progress().row + KEYS[event.key]);
    });
  }

  show(chart: Chart, row: number, name: string): void {
    if (chart !== this.#chart) this.#scale = largest(chart.curves.map(({ y }) => y));
    [this.#chart, this.#row] = [chart, row];
    const { element } = this.plot;
    const times = this.#times();
    const attributes = {
      role: times ? "slider" : "img",
      tabindex: times && 0,
      "aria-label": name,
      "aria-valuemin": times?.[0],
      "aria-valuemax": times?.[times.length - 1],
      "aria-valuenow": times?.[row],
    };
    for (const [key, value] of Object.entries(attributes)) {
      if (value === undefined) element.removeAttribute(key);
      else element.setAttribute(key, String(value));
    }
    this.#read();
  }

  /** The time of each row, unless the chart is a histogram. */
  #times(): Float64Array | undefined {
    const first = this.#chart?.table[0];
    return first?.label === TIME.label ? (first.cells as Float64Array) : undefined;
  }

  #seek(row: number): void {
    const times = this.#times();
    if (times) this.lab.sandbox.runner.seek(times[Math.max(0, Math.min(row, times.length - 1))]);
  }

  #rowShown(): number {
    const [chart, pointer] = [this.#chart, this.#pointer];
    const curve = chart?.curves.find(({ main }) => main) ?? chart?.curves[0];
    if (!pointer || !curve) return this.#row;
    let [nearest, least] = [this.#row, Number.POSITIVE_INFINITY];
    curve.x.forEach((x, row) => {
      const [left, top] = this.plot.pixelOf([x, curve.y[row]]);
      const distance = Math.hypot(left - pointer[0], chart?.x === TIME ? 0 : top - pointer[1]);
      if (distance < least) [nearest, least] = [row, distance];
    });
    return nearest;
  }

  #read(): void {
    const [chart, times] = [this.#chart, this.#times()];
    if (!chart) return;
    const entry = ({ label, color, style }: Curve, value = ""): HTMLElement =>
      h("span", { class: style }, swatch(color ?? ""), label, " ", h("b", { dir: "ltr" }, value), " ");
    if (!times) {
      const bin = this.#binUnderPointer(chart);
      const [from, to, ...values] = chart.table.map(({ cells }) => Number(cells[bin]));
      const entries = chart.curves.map((curve, index) =>
        entry(curve, bin < 0 ? "" : localNumber(values[index].toFixed(index))),
      );
      const speeds = t("{from} to {to}", { from: reading(from), to: amount(reading(to), "m/s") });
      this.legend.replaceChildren(...entries, bin < 0 ? "" : h("span", {}, speeds));
      this.plot.mark([], bin < 0 ? undefined : (from + to) / 2);
      this.plot.element.removeAttribute("aria-valuetext");
      return;
    }
    const [row, isTimed] = [this.#rowShown(), chart.x === TIME];
    const entries = chart.curves.map((curve) => {
      const value = reading(Math.abs(curve.y[row]) < UNSEEN * this.#scale ? 0 : curve.y[row], this.#scale);
      return entry(curve, isTimed ? value : `(${series([reading(curve.x[row]), value])})`);
    });
    this.legend.replaceChildren(
      h("span", {}, t(msg("At", "before a time")), " ", h("b", {}, amount(reading(times[row]), "s")), " "),
      ...entries,
    );
    this.plot.mark(
      chart.curves.map(({ x, y, color }) => [[x[row], y[row]], color]),
      isTimed ? times[row] : undefined,
    );
    this.plot.element.setAttribute("aria-valuetext", `${this.legend.textContent}${chart.y.unit}`);
  }

  #binUnderPointer({ table }: Chart): number {
    const left = this.#pointer?.[0] ?? Number.NaN;
    return Array.from(table[1].cells).findIndex((end) => left < this.plot.pixelOf([Number(end), 0])[0]);
  }
}
