// One column of the trials against another, with a law fitted.

import { apart, msg, t, translated } from "../language";
import { toggle } from "../ui/controls";
import { h, setText } from "../ui/dom";
import type { Curve } from "./curves";
import { exportButtons } from "./export";
import type { Fit } from "./instruments";
import type { Lab, Section } from "./lab";
import { FITS, type TrialPlot } from "./lesson";
import { extent, largest, uncertain } from "./numbers";
import { type Drawing, Plot } from "./plot";
import { against, combinedUnit } from "./quantities";
import type { Table } from "./table";
import type { TrialColumn, Trials } from "./trials";
import { menu, type Options, readouts, remark } from "./widgets";

const FIT = msg("Fit", "of a law to points");

export interface Plotted {
  x: TrialColumn;
  y: TrialColumn;
  drawing: Drawing;
  /** Labels and values. */
  results: [string, string][];
  coefficients: Table;
  /** What there is to say of a fit that is lacking. */
  caution: string;
}

/** A column that the set-up names and the table lacks gives way to the first input that varies, or the first result. */
export function plotted(lab: Lab, table: TrialColumn[], plot: TrialPlot): Plotted {
  const named = (key: string): TrialColumn | undefined => table.find((column) => column.key === key);
  const x = named(plot.x) ?? table.find(({ role, varies }) => role && role !== "result" && varies) ?? table[0];
  const y = named(plot.y) ?? table.find(({ role }) => role === "result") ?? table[0];
  const [xs, ys] = [x, y].map(({ cells }) => Float64Array.from(cells, Number));
  const fit = plot.fit === "none" ? null : lab.instruments.fit(plot.fit, xs, ys);
  const along = (axis: 0 | 1): Float64Array => Float64Array.from(fit?.curve ?? [], (point) => point[axis]);
  const curves: Curve[] = [
    { label: t(FIT), style: "dashed", x: along(0), y: along(1) },
    { label: y.label, style: "points", color: "#56b4e9", x: xs, y: ys },
  ];
  const units = unitsOf(plot.fit, x.unit, y.unit);
  const values = fit ? [fit.a, fit.b] : [];
  const errors = fit?.errors ?? [Number.NaN, Number.NaN];
  return {
    x,
    y,
    drawing: { curves, peaks: [], units: [x.unit, y.unit], leastSpan: 0, fromZero: [isNearZero(xs), isNearZero(ys)] },
    results: values.map((value, index) => [
      "ab"[index],
      apart(
        `${uncertain(value, errors[index], index === 1 && plot.fit !== "power" ? largest([ys]) : 0)} ${units[index] ?? ""}`.trim(),
      ),
    ]),
    coefficients: [
      { label: t("Coefficient"), cells: ["a", "b"] },
      { label: t("Value"), cells: fit ? values : errors },
      { label: t("Uncertainty"), cells: errors },
    ],
    caution: plot.fit === "none" ? "" : cautionFor(fit, xs.length),
  };
}

/** Whether an axis that reaches zero still leaves these values a third of it. */
function isNearZero(values: Float64Array): boolean {
  const [least, greatest] = extent([values]);
  return greatest - least >= largest([values]) / 3;
}

function cautionFor(fit: Fit | null, trials: number): string {
  if (!fit) return t("A fit takes two trials that differ along the bottom axis.");
  if (fit.count < trials)
    return t("This fit can use only {count} of the {total} trials.", { count: fit.count, total: trials });
  return fit.errors ? "" : t("A third trial gives the uncertainty.");
}

/** Of a and b. That of a power's a depends on b. */
function unitsOf(fit: TrialPlot["fit"], x = "", y?: string): (string | undefined)[] {
  const whole = /[/·²]/.test(x) ? `(${x})` : x;
  if (fit === "power") return [];
  if (fit === "inverse") return [combinedUnit(y, "·", x), y];
  return [combinedUnit(y, "/", fit === "line" || !x ? x : fit === "root" ? `√${whole}` : `${whole}²`), y];
}

export function trialPlot(lab: Lab, trials: Trials): Section {
  const current = (): Plotted => plotted(lab, trials.table(), lab.setup.plot ?? { x: "", y: "", fit: "none" });
  const setting = (key: keyof TrialPlot, label: string): ReturnType<typeof menu> =>
    menu(label, (value) => {
      const { x, y } = current();
      lab.update({ plot: { fit: "none", ...lab.setup.plot, x: x.key, y: y.key, [key]: value } });
    });
  const [up, across, law] = [
    setting("y", t("Column to plot")),
    setting("x", t("Column along the bottom")),
    setting("fit", t(FIT)),
  ];
  const wanted = toggle(t("Plot one column against another"), (on) =>
    lab.update({ plot: on ? { x: "", y: "", fit: "line" } : null }),
  );
  const [plot, values, caution] = [new Plot(), readouts(), remark()];
  plot.element.setAttribute("role", "img");
  const exports = exportButtons(
    lab,
    () => t("the fit"),
    () => current().coefficients,
  );
  const body = h(
    "div",
    { class: "lab-graph lab-trial-plot" },
    h("div", { class: "lab-axes" }, up.element, across.element),
    plot.element,
    h("div", { class: "lab-axes" }, law.element, exports),
    values.element,
    caution,
  );
  return {
    element: h("div", { class: "lab-fold" }, wanted.element, body),
    refresh() {
      const setup = lab.setup.plot;
      wanted.show(setup !== null);
      body.hidden = !setup;
      if (!setup) return;
      const { x, y, drawing, results, caution: words } = current();
      const columns: Options = trials.table().map(({ key, label }) => [key, label]);
      up.show({ options: columns, value: y.key });
      across.show({ options: columns.map(([key, quantity]) => [key, t("vs {quantity}", { quantity })]), value: x.key });
      law.show({ options: Object.entries(translated(FITS)), value: setup.fit });
      plot.draw(drawing);
      plot.element.setAttribute("aria-label", against(y.label, x.label));
      values.show(results);
      exports.hidden = results.length === 0;
      setText(caution, words);
    },
  };
}
