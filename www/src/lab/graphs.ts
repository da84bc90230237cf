import plusIcon from "lucide-static/icons/plus.svg";
import removeIcon from "lucide-static/icons/x.svg";
import { inSentence, t } from "../language";
import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { Cursor } from "./cursor";
import { type Chart, chartOf } from "./curves";
import { exportButtons } from "./export";
import type { Progress, Vector } from "./instruments";
import type { Lab, Section } from "./lab";
import { nameFor } from "./parts";
import { type Drawing, Plot } from "./plot";
import { against, jitters, type Quantity, TIME } from "./quantities";
import { type Graph, MOST_GRAPHS } from "./setup";
import { type Spanned, spanControls, spanned } from "./span";
import { acrossOptions, quantityOptions, subjectFor, subjectOptions } from "./subjects";
import { toneButton } from "./tone";
import type { Trials } from "./trials";
import { foldable, menu, type Options, remark } from "./widgets";
import { summaryOf } from "./words/summary";

/** In real seconds, the shortest axis of time. */
const LEAST_SPAN = 2;

export function graphs(lab: Lab, trials: Trials): Section {
  const views: Section[] = [];
  const [list, cap] = [h("div"), remark()];
  const add = button({
    label: t("Add a graph"),
    icon: plusIcon,
    run: () =>
      lab.update({
        graphs: [...lab.setup.graphs, { y: "speed", x: "time", of: "ball" }],
        folded: lab.setup.folded.filter((fold) => fold !== "graphs"),
      }),
  });
  const body: Section = {
    element: h("div", {}, cap, list),
    refresh(progress) {
      const count = lab.setup.graphs.length;
      while (views.length < count) views.push(graphView(lab, trials, views.length));
      for (const { element } of views.splice(count)) {
        if (element.contains(document.activeElement)) add.focus();
        element.remove();
      }
      list.append(...views.slice(list.childElementCount).map(({ element }) => element));
      for (const view of views) view.refresh(progress);
      const steps = progress.mostSteps;
      setText(
        cap,
        progress.full
          ? t("The recording is full, at {steps, number} steps. Reset, or make a new start under Export.", { steps })
          : "",
      );
    },
  };
  const section = foldable(lab, "graphs", t("Graphs"), body, h("span", { class: "lab-actions" }, add));
  return {
    element: section.element,
    refresh(progress) {
      add.disabled = lab.setup.graphs.length >= MOST_GRAPHS;
      section.refresh(progress);
    },
  };
}

/** With the curves that trials have left, and the shading of its span. */
export function drawingOf(lab: Lab, trials: Trials, graph: Graph, chart: Chart, span: Spanned): Drawing {
  const { x, y, curves, peaks, impulses } = chart;
  const leastSpan = x === TIME ? (lab.setup.stopAt ?? LEAST_SPAN * lab.instruments.progress().second) : 0;
  const isWithheld = curves.some(({ source }) => source && lab.instruments.withholds(source.part, source.quantity));
  const all = [...(isWithheld ? [] : trials.ghosts(graph)), ...curves, ...span.curves];
  return {
    curves: all,
    peaks: lab.setup.shows.includes("peaks") ? peaks : [],
    impulses,
    units: [x.unit, y.unit],
    leastSpan,
    fromZero: [false, jitters(graph.y)],
  };
}

/** Energy by kind is offered for whatever has a kinetic energy. */
const quantityOf = ({ y }: Graph): Quantity => (y === "energy" || y === "speeds" ? "kinetic" : y);

function subjectsFor(lab: Lab, graph: Graph, { tracked }: Progress): Options {
  const { chosen, instruments } = lab;
  const quantity = quantityOf(graph);
  const twin = chosen && graph.of !== nameFor(chosen) ? nameFor(chosen) : "";
  const named = subjectOptions(lab, quantity, graph.of);
  if (subjectFor(lab, quantity, "ball") !== "ball") return named;
  const each: Options = [["each", tracked.some(({ kind }) => kind === "body") ? t("Each thing") : t("Each ball")]];
  const followed: Options = [["ball", chosen ? instruments.nameOf(chosen) : t("Chosen ball")]];
  return [
    ...(chosen && !twin ? [] : followed),
    ...(graph.y === "energy" ? [] : each),
    ...named.filter(([key]) => key !== twin),
  ];
}

function graphView(lab: Lab, trials: Trials, index: number): Section {
  const naming = (): string => t("graph {number}", { number: index + 1 });
  const name = naming();
  const ups: Options = [["energy", t("Energy by kind")], ["speeds", t("Histogram of speeds")], ...quantityOptions()];
  const acrosses = acrossOptions();
  function change(changes: Partial<Graph>): void {
    const graph = { ...lab.setup.graphs[index], ...changes };
    graph.of = subjectFor(lab, quantityOf(graph), graph.of);
    lab.update({ graphs: lab.setup.graphs.map((old, each) => (each === index ? graph : old)) });
  }
  const setting = (key: keyof Graph, label: string): ReturnType<typeof menu> =>
    menu(label, (value) => change({ [key]: value }));
  const [up, across, subject] = [
    setting("y", t("Quantity of {name}", { name })),
    setting("x", t("Horizontal axis of {name}", { name })),
    setting("of", t("Subject of {name}", { name })),
  ];
  const select = (span: Vector | undefined): void => change({ span });
  const [span, caution] = [spanControls(lab, name, select), remark()];
  const remove = button({
    label: t("Remove {name}", { name }),
    icon: removeIcon,
    compact: true,
    once: true,
    run: () => lab.update({ graphs: lab.setup.graphs.filter((_, each) => each !== index) }),
  });
  const plot = new Plot();
  const cursor = new Cursor(lab, plot);
  const summary = h("p", { id: `graph-summary-${index}`, hidden: true });
  plot.element.setAttribute("aria-describedby", summary.id);
  const exports = exportButtons(lab, naming, () => chartOf(lab, lab.setup.graphs[index]).table);
  const tone = toneButton(lab, name, () => chartOf(lab, lab.setup.graphs[index]));
  const element = h(
    "div",
    { class: "lab-graph" },
    h("div", { class: "lab-axes" }, up.element, across.element, subject.element, remove),
    plot.element,
    summary,
    h("div", { class: "lab-caption" }, cursor.legend, h("span", { class: "lab-actions" }, tone, span.opener), exports),
    caution,
    span.element,
  );

  let drawn: { revision: number; chart: Chart; span: Spanned } | undefined;
  return {
    element,
    refresh(progress) {
      const [graph, { revision, row }] = [lab.setup.graphs[index], progress];
      up.show({ options: ups, value: graph.y });
      across.show({ options: acrosses, value: graph.x });
      const value = graph.y === "energy" && graph.of === "each" ? "world" : graph.of;
      subject.show({ options: subjectsFor(lab, graph, progress), value });
      across.element.hidden = subject.element.hidden = graph.y === "speeds";

      if (drawn?.revision !== revision) {
        const chart = chartOf(lab, graph);
        drawn = { revision, chart, span: spanned(lab, graph, chart) };
      }
      const { x, y, curves } = drawn.chart;
      plot.draw(drawingOf(lab, trials, graph, drawn.chart, drawn.span));
      cursor.select = graph.span && select;
      cursor.show(drawn.chart, row, against(y.label, inSentence(x.label)));
      span.show(graph, drawn.span.results);
      // A run changes it faster than it could be heard.
      setText(summary, lab.sandbox.runner.playing ? "" : summaryOf(drawn.chart).join(" "));
      const isWithheld = curves.some(({ source }) => source && lab.instruments.withholds(source.part, source.quantity));
      setText(caution, isWithheld ? t("What would give a hidden value away is left out.") : "");
    },
  };
}
