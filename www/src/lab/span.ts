// The slope of a graph and the area under it, between two times.

import slopeIcon from "lucide-static/icons/triangle-right.svg";
import { t } from "../language";
import { button } from "../ui/controls";
import { h } from "../ui/dom";
import { numberField } from "../ui/field";
import { brief } from "../ui/format";
import { unitOf } from "./columns";
import type { Chart, Curve } from "./curves";
import type { Vector } from "./instruments";
import type { Lab } from "./lab";
import type { Reading } from "./lesson";
import { extent, largest, measured } from "./numbers";
import { nameFor, WORLD } from "./parts";
import type { Graph } from "./setup";
import { readouts } from "./widgets";

/** The best line is drawn only where the curve keeps within this share of its size of it. */
const STRAIGHT = 0.25;

export interface Spanned {
  /** Labels and values. */
  results: [string, string][];
  /** The area shaded, and the line of that slope. */
  curves: Curve[];
}

/** Of the chart's main curve, as far as it has been recorded. */
export function spanned({ instruments }: Lab, { span, x }: Graph, { curves, table }: Chart): Spanned {
  const curve = curves.find(({ main }) => main) ?? curves[0];
  if (!span || !curve?.source) return { results: [], curves: [] };
  const times = table[0].cells as Float64Array;
  const [from, to] = [Math.min(...span), Math.min(Math.max(...span), times[times.length - 1])];
  const { part, quantity } = curve.source;
  const common = { y: quantity, x: x === "time" ? undefined : x, of: nameFor(part ?? WORLD), from, to };
  const [slope, area] = (["slope", "area"] as const).map((take) => {
    const reading: Reading = { ...common, take };
    return { value: instruments.read(reading, true), unit: unitOf(reading) };
  });
  const isWithin = (_: number, row: number): boolean =>
    times[row] >= from && times[row] <= to && Number.isFinite(curve.x[row] + curve.y[row]);
  const [xs, ys] = [curve.x.filter(isWithin), curve.y.filter(isWithin)];
  const [middleX, middleY] = [xs, ys].map((list) => list.reduce((sum, each) => sum + each, 0) / list.length);
  const ends = Float64Array.from(extent([xs]));
  const shade = { x: Float64Array.from([xs[0], ...xs, xs[xs.length - 1]]), y: Float64Array.from([0, ...ys, 0]) };
  const line = (x: number): number => middleY + slope.value * (x - middleX);
  const tallest = largest([curve.y]);
  const isStraight = ys.every((y, row) => Math.abs(y - line(xs[row])) <= STRAIGHT * tallest);
  const shaded: Curve = { label: t("Area"), style: "shaded", color: curve.color ?? "#8793a0", ...shade };
  const sloped: Curve = { label: t("Slope"), style: "dashed", x: ends, y: ends.map(line) };
  return {
    results: [
      [t("Slope"), measured(slope.value, slope.unit)],
      [t("Area"), measured(area.value, area.unit)],
    ],
    curves: xs.length < 2 ? [] : isStraight ? [shaded, sloped] : [shaded],
  };
}

export interface SpanControls {
  /** Switches the span on and off. */
  opener: HTMLElement;
  element: HTMLElement;
  show(graph: Graph, results: Spanned["results"]): void;
}

/** `name` is that of the graph. */
export function spanControls(lab: Lab, name: string, change: (span: Vector | undefined) => void): SpanControls {
  let span: Vector | undefined;
  function toggle(): void {
    const [times, { second }] = [lab.instruments.times(), lab.instruments.progress()];
    change(span ? undefined : [times[0], times.length > 1 ? times[times.length - 1] : times[0] + second]);
  }
  const opener = button({
    label: t("Slope and area of {name}", { name }),
    icon: slopeIcon,
    compact: true,
    run: toggle,
  });
  const fields = [t("From"), t("To")].map((label, end) =>
    numberField({ label, unit: "s" }, (time) => {
      if (time === null || time < 0 || time > 1e60) return t("must be from 0 to 1e60");
      if (span) change(end === 0 ? [time, span[1]] : [span[0], time]);
      return undefined;
    }),
  );
  const values = readouts();
  const times = h("div", { class: "lab-fields lab-halves" }, ...fields.map(({ element }) => element));
  const element = h(
    "div",
    { class: "lab-span", role: "group", "aria-label": t("Span of {name}", { name }) },
    times,
    values.element,
  );
  return {
    opener,
    element,
    show(graph, results) {
      ({ span } = graph);
      opener.hidden = graph.y === "speeds";
      opener.setAttribute("aria-pressed", String(Boolean(span)));
      element.hidden = !span || opener.hidden;
      for (const [end, time] of span?.entries() ?? []) fields[end].show(brief(time, 5));
      values.show(results);
    },
  };
}
