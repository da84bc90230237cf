// What a graph shows at a glance, in sentences.

import { t } from "../../language";
import { amount } from "../../ui/format";
import type { Chart, Curve } from "../curves";
import { extent, reading } from "../numbers";

/** A wiggle under this share of a curve's range is no turn, and no bend. */
const SLIGHT = 0.02;
/** A curve that varies by less than this share of the graph's largest value is level. */
const LEVEL = 1e-4;

/** A sentence for each curve. */
export function summaryOf(chart: Chart): string[] {
  if (!chart.curves.some(({ source }) => source)) return ofHistogram(chart);
  const scale = Math.max(...extent(chart.curves.map(({ y }) => y)).map(Math.abs));
  const sentences = chart.curves.flatMap((curve) => ofCurve(chart, curve, scale) ?? []);
  return sentences.length > 0 ? sentences : [t("Nothing is recorded yet.")];
}

function ofCurve(chart: Chart, { label: curve, x, y }: Curve, scale: number): string | undefined {
  const isKnown = (_: number, row: number): boolean => Number.isFinite(x[row] + y[row]);
  const [xs, ys] = [x.filter(isKnown), y.filter(isKnown)];
  if (ys.length < 2) return undefined;
  const value = (size: number): string => amount(reading(size, scale), chart.y.unit);
  const place = (row: number): string => amount(reading(xs[row]), chart.x.unit);
  const [[low, high], end] = [extent([ys]), ys.length - 1];
  const ends = { curve, first: value(ys[0]), last: value(ys[end]) };
  if (high - low <= LEVEL * scale) return t("{curve} stays at {value}.", { curve, value: ends.first });

  const slight = SLIGHT * (high - low);
  const count = turnsOf(ys, slight);
  if (count > 0) {
    const extremes = {
      high: value(high),
      top: place(ys.indexOf(high)),
      low: value(low),
      bottom: place(ys.indexOf(low)),
    };
    return t(
      "{curve} goes from {first} to {last}, and turns {count, plural, one {once} other {# times}}. Its greatest is {high}, at {top}, and its least {low}, at {bottom}.",
      { ...ends, count, ...extremes },
    );
  }
  const [rises, slope] = [ys[end] > ys[0], (ys[end] - ys[0]) / (xs[end] - xs[0])];
  if (ys.every((size, row) => Math.abs(size - ys[0] - slope * (xs[row] - xs[0])) <= slight)) {
    return rises
      ? t("{curve} rises in a straight line from {first} to {last}.", ends)
      : t("{curve} falls in a straight line from {first} to {last}.", ends);
  }
  const slopes = ys.map((size, row) => Math.abs((size - ys[row - 1]) / (xs[row] - xs[row - 1])) || 0);
  const bent = { ...ends, place: place(slopes.indexOf(extent([slopes])[1])) };
  return rises
    ? t("{curve} rises from {first} to {last}, most steeply at {place}.", bent)
    : t("{curve} falls from {first} to {last}, most steeply at {place}.", bent);
}

/** How often the values go back on their way by more than `slight`. */
function turnsOf(values: Float64Array, slight: number): number {
  let [turns, way, farthest] = [0, 0, values[0]];
  for (const value of values) {
    if (way * (value - farthest) > 0) farthest = value;
    else if (Math.abs(value - farthest) > slight) {
      [turns, way, farthest] = [turns + Math.abs(way), Math.sign(value - farthest), value];
    }
  }
  return turns;
}

function ofHistogram({ table, x }: Chart): string[] {
  const [starts, ends, counts] = table.map(({ cells }) => Array.from(cells, Number));
  const count = Math.max(0, ...(counts ?? []));
  if (count === 0) return [t("Nothing is recorded yet.")];
  const [tallest, last] = [counts.indexOf(count), counts.findLastIndex(Boolean)];
  const [from, to, most] = [starts[tallest], ends[tallest], ends[last]].map((speed) => amount(reading(speed), x.unit));
  return [
    t("The tallest bar is from {from} to {to}, and holds {count, number}. The bars end at {most}.", {
      from,
      to,
      count,
      most,
    }),
  ];
}
