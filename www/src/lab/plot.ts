// Curves on uPlot's axes. Its second mode lets each curve have its own x, which ghosts and closed paths need.

import "uplot/dist/uPlot.min.css";
import uPlot from "uplot";
import { h } from "../ui/dom";
import { brief } from "../ui/format";
import type { Curve } from "./curves";
import type { Peak, Vector } from "./instruments";
import { extent, largest, reading } from "./numbers";
import { overlap } from "./overlap";
import { whenChanged } from "./widgets";

const HEIGHT = 150;
const FONT_SIZE = 11;
const LETTER_WIDTH = 0.62 * FONT_SIZE;
/** A curve that varies by less than this share of its size is drawn flat, not as magnified rounding. */
const FLAT = 1e-6;

/** The opacity of each style that fills, in hexadecimal. */
const FILLS: Record<string, string> = { filled: "66", shaded: "44", points: "ff" };

export interface Drawing {
  curves: Curve[];
  peaks: Peak[];
  impulses?: Peak[];
  units: [x: string | undefined, y: string | undefined];
  /** The x axis is at least this long. */
  leastSpan: number;
  /** Which axes reach zero, whatever the curves do. */
  fromZero?: [x: boolean, y: boolean];
}

interface Inks {
  text: string;
  quiet: string;
  line: string;
}

export class Plot {
  readonly element = h("div", { class: "lab-plot" });
  /** Lies exactly over the area within the axes. */
  readonly #marks = h("div", { class: "lab-marks" });
  #plot: uPlot | undefined;
  #drawing: Drawing = { curves: [], peaks: [], units: [undefined, undefined], leastSpan: 0 };

  readonly #rebuild = whenChanged(({ inks, width }: { inks: Inks; width: number; looks: unknown }) => {
    this.#plot?.destroy();
    this.#plot = new uPlot(this.#options(inks, width), this.#data(), this.element);
    this.#plot.over.append(this.#marks);
  });

  draw(drawing: Drawing): void {
    this.#drawing = drawing;
    const style = getComputedStyle(this.element);
    const [text, quiet, line] = ["--carom-ink", "--quiet", "--carom-line"].map((name) => style.getPropertyValue(name));
    const looks = [drawing.units, drawing.curves.map(({ color, style }) => [color, style])];
    this.#rebuild({ inks: { text, quiet, line }, width: this.element.clientWidth, looks });
    this.#plot?.batch(() => this.#plot?.setData(this.#data()));
  }

  destroy(): void {
    this.#plot?.destroy();
    this.element.remove();
  }

  /** Puts a dot on each of these points, and an upright line at `x`. */
  mark(points: [Vector, string | undefined][], x?: number): void {
    const place = (kind: string, point: Vector, color = ""): HTMLElement => {
      const [mark, [left, top]] = [h("i", { class: kind }), this.pixelOf(point)];
      Object.assign(mark.style, { left: `${left}px`, top: kind === "dot" ? `${top}px` : "", color });
      return mark;
    };
    const dots = points
      .filter(([point]) => point.every(Number.isFinite))
      .map(([point, color]) => place("dot", point, color));
    this.#marks.replaceChildren(...(x === undefined ? [] : [place("line", [x, 0])]), ...dots);
  }

  /** In CSS pixels from the top left of the area within the axes. */
  pixelOf([x, y]: Vector): Vector {
    return this.#plot ? [this.#plot.valToPos(x, "x"), this.#plot.valToPos(y, "y")] : [0, 0];
  }

  pixelUnder({ clientX, clientY }: PointerEvent): Vector {
    const { left, top } = this.#marks.getBoundingClientRect();
    return [clientX - left, clientY - top];
  }

  #data(): uPlot.AlignedData {
    // uPlot wants a first series even where there is nothing to draw.
    const series = this.#drawing.curves.map(({ x, y }) => [x, y]);
    return [null, ...series, [[], []]] as unknown as uPlot.AlignedData;
  }

  #options(inks: Inks, width: number): uPlot.Options {
    const { curves, units } = this.#drawing;
    const facets = [
      { scale: "x", auto: true },
      { scale: "y", auto: true },
    ];
    const axis = {
      stroke: inks.quiet,
      font: `${FONT_SIZE}px system-ui, sans-serif`,
      ticks: { show: false },
      incrs: ROUND_STEPS,
      gap: 4,
    };
    // Each tick along the bottom carries the unit, and the last is centred on the plot's edge.
    const unitWidth = LETTER_WIDTH * (units[0]?.length ?? 0);
    const series = curves.map(({ color = inks.text, style }) => ({
      facets,
      paths: style === "points" ? dots : trace,
      stroke: color,
      fill: style && FILLS[style] ? color + FILLS[style] : undefined,
      width: style === "shaded" ? 0 : style ? 1.5 : 2,
      dash: style === "dashed" ? [4, 4] : undefined,
      alpha: style === "ghost" ? 0.5 : 1,
    }));
    return {
      mode: 2,
      width,
      height: HEIGHT,
      padding: [18, Math.max(16, 8 + unitWidth / 2), 0, 0],
      legend: { show: false },
      cursor: { show: false },
      scales: { x: { time: false, range: () => this.#range("x") }, y: { range: () => this.#range("y") } },
      axes: [
        {
          ...axis,
          size: 20,
          space: Math.max(60, 32 + unitWidth),
          grid: { show: false },
          values: (_, ticks) => ticks.map((tick) => `${brief(tick, 8)} ${units[0] ?? ""}`),
        },
        {
          ...axis,
          space: 22,
          grid: { stroke: inks.line, width: 1 },
          size: (_, labels) => 8 + LETTER_WIDTH * Math.max(3, ...(labels ?? []).map((label) => label.length)),
          values: (_, ticks) => ticks.map((tick) => brief(tick, 8)),
        },
      ],
      series: [{}, ...series, { facets, paths: () => null }],
      hooks: { draw: [(plot) => this.#letter(plot, inks)] },
    };
  }

  #range(axis: "x" | "y"): uPlot.Range.MinMax {
    const { curves, leastSpan, fromZero } = this.#drawing;
    const room = axis === "y" ? this.#roomForImpulses() : [];
    if (fromZero?.[axis === "x" ? 0 : 1]) room.push(0);
    const [least, greatest] = extent([...curves.map((curve) => curve[axis]), room]);
    if (least > greatest || (least === 0 && greatest === 0 && room.length > 0))
      return [0, Math.max(1, axis === "x" ? leastSpan : 0)];
    if (axis === "x" && leastSpan > 0) return [least, Math.max(greatest, least + leastSpan)];
    const size = Math.max(-least, greatest);
    if (greatest - least <= FLAT * size)
      return size === 0 ? [-1, 1] : [Math.min(0, 1.5 * least), Math.max(0, 1.5 * greatest)];
    const margin = 0.06 * (greatest - least);
    return [least === 0 && axis === "x" ? 0 : least - margin, greatest + margin];
  }

  /** Zero, and a height on each side of it that an impulse's arrow points to. */
  #roomForImpulses(): number[] {
    const { curves, impulses = [] } = this.#drawing;
    const size = impulses.length > 0 ? largest(curves.map(({ y }) => y)) || 1 : 0;
    return impulses.flatMap(({ value }) => [0, Math.sign(value) * size]);
  }

  /** Writes the unit of y, the number of each ghost's trial, and the value of every peak that has room. */
  #letter(plot: uPlot, inks: Inks): void {
    const { ctx } = plot;
    const { curves, peaks, impulses = [], units } = this.#drawing;
    const [ratio, taken] = [uPlot.pxRatio, [] as DOMRect[]];
    function write(text: string, left: number, bottom: number): void {
      const [width, height] = [ctx.measureText(text).width + 4 * ratio, FONT_SIZE * ratio];
      const box = new DOMRect(Math.min(left, ctx.canvas.width - width), bottom - height, width, height);
      if (taken.some((other) => overlap(box, other))) return;
      taken.push(box);
      ctx.fillText(text, box.left, bottom);
    }
    const pixel = (x: number, y: number): Vector => [plot.valToPos(x, "x", true), plot.valToPos(y, "y", true)];

    ctx.save();
    Object.assign(ctx, {
      font: `${FONT_SIZE * ratio}px system-ui, sans-serif`,
      textAlign: "left",
      textBaseline: "bottom",
    });
    ctx.fillStyle = inks.quiet;
    write(units[1] ?? "", 2 * ratio, (FONT_SIZE + 2) * ratio);
    for (const { label, x, y } of curves.filter(({ style }) => style === "ghost")) {
      const [left, top] = pixel(x[x.length - 1], y[y.length - 1]);
      write(label, left + 4 * ratio, top + (FONT_SIZE / 2) * ratio);
    }
    ctx.fillStyle = inks.text;
    for (const { time, value } of peaks) {
      const [[left, top], text] = [pixel(time, value), reading(value)];
      write(text, Math.max(left - ctx.measureText(text).width / 2, plot.bbox.left), top - 3 * ratio);
    }
    // An impulse is endlessly tall and thin, so its arrow runs to the edge, and its label gives its area.
    for (const { time, value } of impulses) {
      const [[left, zero], { top, height }] = [pixel(time, 0), plot.bbox];
      const [tip, barb] = [value > 0 ? top : top + height, Math.sign(value) * 7 * ratio];
      ctx.fillRect(left - ratio / 2, zero, ratio, tip - zero);
      ctx.fill(new Path2D(`M${left} ${tip}l${barb / 2} ${barb}h${-barb}z`));
      const text = `${reading(value)} N·s`;
      const isLate = left > plot.bbox.left + plot.bbox.width / 2;
      write(
        text,
        isLate ? left - ctx.measureText(text).width - 6 * ratio : left + 6 * ratio,
        value > 0 ? tip + FONT_SIZE * ratio : tip,
      );
    }
    ctx.restore();
  }
}

/** Steps between ticks. uPlot's own stop at 10⁻³² and 10³², well short of what a scene can hold. */
const ROUND_STEPS = Array.from({ length: 200 }, (_, index) =>
  [1, 2, 5].map((digit) => Number(`${digit}e${index - 70}`)),
).flat();

/** Joins a curve's points in their order, leaving out those within half a pixel of the last. */
const trace: uPlot.Series.PathBuilder = (plot, index) => {
  const [xs, ys] = plot.data[index] as unknown as [Float64Array, Float64Array];
  const path = new Path2D();
  let [lastX, lastY] = [Number.NaN, Number.NaN];
  for (let row = 0; row < xs.length; row++) {
    const [x, y] = [plot.valToPos(xs[row], "x", true), plot.valToPos(ys[row], "y", true)];
    if (Math.abs(x - lastX) + Math.abs(y - lastY) < 0.5) continue;
    if (Number.isNaN(lastX + lastY)) path.moveTo(x, y);
    else path.lineTo(x, y);
    [lastX, lastY] = [x, y];
  }
  return { stroke: path, fill: path };
};

const dots: uPlot.Series.PathBuilder = (plot, index) => {
  const [xs, ys] = plot.data[index] as unknown as [Float64Array, Float64Array];
  const [path, radius] = [new Path2D(), 3 * uPlot.pxRatio];
  xs.forEach((value, row) => {
    const [x, y] = [plot.valToPos(value, "x", true), plot.valToPos(ys[row], "y", true)];
    path.moveTo(x + radius, y);
    path.arc(x, y, radius, 0, 2 * Math.PI);
  });
  return { stroke: path, fill: path };
};
