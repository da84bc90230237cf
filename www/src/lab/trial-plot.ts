// One column of the trials against another, with a law fitted.

import { toggle } from "../ui/controls";
import { h, setText } from "../ui/dom";
import type { Curve } from "./curves";
import { exportButtons } from "./export";
import type { Fit } from "./instruments";
import type { Lab, Section } from "./lab";
import { FITS, type TrialPlot } from "./lesson";
import { extent, largest, uncertain } from "./numbers";
import { type Drawing, Plot } from "./plot";
import { combinedUnit } from "./quantities";
import type { Table } from "./table";
import type { TrialColumn, Trials } from "./trials";
import { menu, type Options, readouts, remark } from "./widgets";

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
  const named = (label: string): TrialColumn | undefined => table.find((column) => column.label === label);
  const x = named(plot.x) ?? table.find(({ role, varies }) => role && role !== "result" && varies) ?? table[0];
  const y = named(plot.y) ?? table.find(({ role }) => role === "result") ?? table[0];
  const [xs, ys] = [x, y].map(({ cells }) => Float64Array.from(cells, Number));
  const fit = plot.fit === "none" ? null : lab.instruments.fit(plot.fit, xs, ys);
  const along = (axis: 0 | 1): Float64Array => Float64Array.from(fit?.curve ?? [], (point) => point[axis]);
  const curves: Curve[] = [
    { label: "Fit", style: "dashed", x: along(0), y: along(1) },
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
      `${uncertain(value, errors[index], index === 1 && plot.fit !== "power" ? largest([ys]) : 0)} ${units[index] ?? ""}`.trim(),
    ]),
    coefficients: [
      { label: "Coefficient", cells: ["a", "b"] },
      { label: "Value", cells: fit ? values : errors },
      { label: "Uncertainty", cells: errors },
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
  if (!fit) return "A fit takes two trials that differ along the bottom axis.";
  if (fit.count < trials) return `This fit can use only ${fit.count} of the ${trials} trials.`;
  return fit.errors ? "" : "A third trial gives the uncertainty.";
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
      lab.update({ plot: { fit: "none", ...lab.setup.plot, x: x.label, y: y.label, [key]: value } });
    });
  const [up, across, law] = [
    setting("y", "Column to plot"),
    setting("x", "Column along the bottom"),
    setting("fit", "Fit"),
  ];
  const wanted = toggle("Plot one column against another", (on) =>
    lab.update({ plot: on ? { x: "", y: "", fit: "line" } : null }),
  );
  const [plot, values, caution] = [new Plot(), readouts(), remark()];
  plot.element.setAttribute("role", "img");
  const exports = exportButtons(lab, "the fit", () => current().coefficients);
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
      const labels = trials.table().map(({ label }) => label);
      const options = (prefix: string): Options => labels.map((label) => [label, prefix + label]);
      up.show({ options: options(""), value: y.label });
      across.show({ options: options("vs "), value: x.label });
      law.show({ options: Object.entries(FITS), value: setup.fit });
      plot.draw(drawing);
      plot.element.setAttribute("aria-label", `${y.label} against ${x.label}`);
      values.show(results);
      exports.hidden = results.length === 0;
      setText(caution, words);
    },
  };
}
