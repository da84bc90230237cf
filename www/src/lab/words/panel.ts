import { inSentence, t } from "../../language";
import { titleOf } from "../../sandbox";
import { h, setText } from "../../ui/dom";
import { type Chart, chartOf } from "../curves";
import type { Lab } from "../lab";
import { reading } from "../numbers";
import { against, TIME } from "../quantities";
import { rowCount, type Table } from "../table";
import { heading, type Pairs, remark, tableView, whenChanged } from "../widgets";
import { partList } from "./parts";
import { eventsOf, stateOf } from "./run";
import { summaryOf } from "./summary";

/** A graph's table has so many intervals of time at most, since each row takes a while to hear. */
const INTERVALS = 20;

/** Fills `content`, and returns what brings it up to date. */
export function buildWords(lab: Lab, readings: () => Pairs, content: HTMLElement): () => void {
  const { sandbox, instruments } = lab;
  const [title, about, state, events, graphs] = [h("span"), h("p"), h("p"), h("ol"), h("div")];
  const parts = partList(lab);
  content.append(
    heading(title),
    about,
    heading(t("The run")),
    state,
    events,
    heading(t("Parts")),
    parts.element,
    heading(t("Graphs")),
    graphs,
  );

  const showEvents = whenChanged((sentences: string[]) =>
    events.replaceChildren(...sentences.map((each) => h("li", {}, each))),
  );
  const showGraphs = whenChanged(([isOpen]: [isOpen: boolean, graphs: unknown, revision: number]) => {
    const charts = isOpen ? lab.setup.graphs.map((graph) => chartOf(lab, graph)) : [];
    const none = remark(t("Open the lab to add graphs. Each is then given here as a summary and a table."));
    graphs.replaceChildren(...(charts.length > 0 ? charts.map(inWords) : [none]));
  });
  return () => {
    const progress = instruments.progress();
    setText(title, titleOf(sandbox.status));
    setText(about, [sandbox.wording(sandbox.view.world.about().description ?? ""), lab.note].join(" ").trim());
    setText(state, stateOf(lab, readings()).join(" "));
    showEvents(eventsOf(lab));
    parts.refresh(progress);
    showGraphs([lab.setup.open, lab.setup.graphs, progress.revision]);
  };
}

function inWords(chart: Chart): HTMLElement {
  const name = against(chart.y.label, inSentence(chart.x.label));
  const view = tableView(name);
  view.show(thinned(chart.table));
  return h("div", {}, h("h4", {}, name), h("p", {}, summaryOf(chart).join(" ")), view.element);
}

/** Rows at even intervals, and the last. The first column heads the rows, so it is written out here. */
function thinned(table: Table): Table {
  const count = rowCount(table);
  const stride = table[0].label === TIME.label ? Math.max(1, Math.ceil((count - 1) / INTERVALS)) : 1;
  return table.map((column, index) => {
    const cells = Array.from(column.cells).filter((_, row) => row % stride === 0 || row === count - 1);
    return { ...column, cells: index === 0 ? cells.map((cell) => reading(Number(cell))) : cells };
  });
}
