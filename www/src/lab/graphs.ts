import plusIcon from "lucide-static/icons/plus.svg";
import removeIcon from "lucide-static/icons/x.svg";
import { button } from "../ui/controls";
import { h, setText } from "../ui/dom";
import { counted } from "../ui/format";
import { Cursor } from "./cursor";
import { type Chart, chartOf } from "./curves";
import { exportButtons } from "./export";
import type { Lab, Section } from "./lab";
import { Plot } from "./plot";
import { QUANTITIES, TIME } from "./quantities";
import { type Graph, MOST_GRAPHS } from "./setup";
import type { Trials } from "./trials";
import { foldable, menu, type Options, remark } from "./widgets";

const QUANTITY_OPTIONS: Options = Object.entries(QUANTITIES).map(([key, { label }]) => [key, label]);
const UP: Options = [...QUANTITY_OPTIONS, ["energy", "Energy by kind"], ["speeds", "Histogram of speeds"]];
const ACROSS: Options = [
  ["time", "vs time"],
  ...QUANTITY_OPTIONS.map(([key, label]): Options[number] => [key, `vs ${label.toLowerCase()}`]),
];
/** In real seconds, the shortest axis of time. */
const LEAST_SPAN = 2;

export function graphs(lab: Lab, trials: Trials): Section {
  const views: Section[] = [];
  const [list, cap] = [h("div"), remark()];
  const add = button({
    label: "Add a graph",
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
      const steps = counted(progress.mostSteps, "step");
      setText(cap, progress.full ? `The recording is full, at ${steps}. Reset, or make a new start under Export.` : "");
    },
  };
  const section = foldable(lab, "graphs", "Graphs", body, h("span", { class: "lab-actions" }, add));
  return {
    element: section.element,
    refresh(progress) {
      add.disabled = lab.setup.graphs.length >= MOST_GRAPHS;
      section.refresh(progress);
    },
  };
}

function graphView(lab: Lab, trials: Trials, index: number): Section {
  const name = `graph ${index + 1}`;
  const setting = (key: keyof Graph, label: string): ReturnType<typeof menu> =>
    menu(`${label} of ${name}`, (value) => {
      lab.update({
        graphs: lab.setup.graphs.map((graph, each) => (each === index ? { ...graph, [key]: value } : graph)),
      });
    });
  const [up, across, subject] = [setting("y", "Quantity"), setting("x", "Horizontal axis"), setting("of", "Subject")];
  const remove = button({
    label: `Remove ${name}`,
    icon: removeIcon,
    compact: true,
    once: true,
    run: () => lab.update({ graphs: lab.setup.graphs.filter((_, each) => each !== index) }),
  });
  const plot = new Plot();
  const cursor = new Cursor(lab, plot);
  const exports = exportButtons(lab, name, () => chartOf(lab, lab.setup.graphs[index]).table);
  const element = h(
    "div",
    { class: "lab-graph" },
    h("div", { class: "lab-axes" }, up.element, across.element, subject.element, remove),
    plot.element,
    h("div", { class: "lab-caption" }, cursor.legend, exports),
  );

  let drawn: { revision: number; chart: Chart } | undefined;
  return {
    element,
    refresh({ revision, row, second, tracked }) {
      const graph = lab.setup.graphs[index];
      const { chosen } = lab;
      const subjects: Options = [
        ["ball", chosen ? lab.instruments.nameOf(chosen) : "Chosen ball"],
        ["each", tracked.some(({ kind }) => kind === "body") ? "Each thing" : "Each ball"],
        ["world", "World"],
      ];
      up.show({ options: UP, value: graph.y });
      across.show({ options: ACROSS, value: graph.x });
      const isEnergy = graph.y === "energy";
      subject.show({
        options: subjects.filter(([key]) => !isEnergy || key !== "each"),
        value: isEnergy && graph.of === "each" ? "world" : graph.of,
      });
      across.element.hidden = subject.element.hidden = graph.y === "speeds";

      if (drawn?.revision !== revision) drawn = { revision, chart: chartOf(lab, graph) };
      const { x, y, curves, peaks } = drawn.chart;
      const leastSpan = x === TIME ? LEAST_SPAN * second : 0;
      plot.draw({ curves: [...trials.ghosts(graph), ...curves], peaks, units: [x.unit, y.unit], leastSpan });
      cursor.show(drawn.chart, row, `${y.label} against ${x.label.toLowerCase()}`);
    },
  };
}
