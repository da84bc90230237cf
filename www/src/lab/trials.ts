import { recallJson, remember } from "../ui/storage";
import { type Curve, chartOf } from "./curves";
import { type Finding, findingsOf } from "./findings";
import type { Lab } from "./lab";
import { withUnit } from "./quantities";
import type { Graph } from "./setup";
import type { Table } from "./table";

/** Only the latest trials keep their curves. */
const MOST_GHOSTS = 8;

export interface Trial {
  number: number;
  findings: Finding[];
}

/** Kept runs. Each scene has its own, by its name. Their rows outlast a reload, but stay out of links. */
export class Trials {
  readonly #lists = new Map<string, Trial[]>();
  readonly #ghosts = new WeakMap<Trial, Map<string, Curve[]>>();

  constructor(private readonly lab: Lab) {}

  get list(): Trial[] {
    const list = this.#lists.get(this.#key) ?? readTrials(recallJson(this.#key));
    this.#lists.set(this.#key, list);
    return list;
  }

  set list(list: Trial[]) {
    this.#lists.set(this.#key, list);
    remember(this.#key, JSON.stringify(list));
  }

  get #key(): string {
    return `carom.lab.trials.${this.lab.sandbox.status.name ?? ""}`;
  }

  keep(): Trial {
    const trial = { number: (this.list.at(-1)?.number ?? 0) + 1, findings: findingsOf(this.lab) };
    const ghostsOf = (graph: Graph): Curve[] =>
      chartOf(this.lab, graph)
        .curves.filter(({ main }) => main)
        .map((curve) => ({ ...curve, label: String(trial.number), style: "ghost" }));
    this.#ghosts.set(trial, new Map(this.lab.setup.graphs.map((graph) => [JSON.stringify(graph), ghostsOf(graph)])));
    this.list = [...this.list, trial];
    for (const old of this.list.slice(0, -MOST_GHOSTS)) this.#ghosts.delete(old);
    return trial;
  }

  ghosts(graph: Graph): Curve[] {
    return this.list.flatMap((trial) => this.#ghosts.get(trial)?.get(JSON.stringify(graph)) ?? []);
  }

  /** The inputs that were varied come first, then the results, then the other inputs unless they are zero. */
  table(): Table {
    const { list } = this;
    const headings = new Map(list.flatMap(({ findings }) => findings.map((finding) => [withUnit(finding), finding])));
    const columns = [...headings].map(([key, { label, unit, role }]) => {
      const cells = list.map(
        ({ findings }) => findings.find((finding) => withUnit(finding) === key)?.value ?? Number.NaN,
      );
      return { label, unit, role, cells, varies: new Set(cells).size > 1 };
    });
    return [
      { label: "Trial", cells: list.map(({ number }) => number) },
      ...columns.filter(({ role, varies }) => role !== "result" && varies),
      ...columns.filter(({ role }) => role === "result"),
      ...columns.filter(({ role, varies, cells }) => role === "input" && !varies && cells[0]),
    ];
  }
}

function readTrials(stored: unknown): Trial[] {
  const isFinding = (finding: Finding | null): boolean =>
    typeof finding?.label === "string" && (finding.value === null || typeof finding.value === "number");
  const isTrial = (trial: Trial | null): boolean =>
    typeof trial?.number === "number" && Array.isArray(trial.findings) && trial.findings.every(isFinding);
  return Array.isArray(stored) ? stored.filter(isTrial) : [];
}
