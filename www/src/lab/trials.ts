import type { Documents } from "../documents";
import { inEnglish, t } from "../language";
import { type Finding, type Ghost, newId, type Trial } from "../store/records";
import { type Curve, chartOf } from "./curves";
import { findingsOf, labelsShown } from "./findings";
import type { Lab } from "./lab";
import { numbersOf, partNamed, WORLD } from "./parts";
import { ofPart, withUnit } from "./quantities";
import type { Graph } from "./setup";
import type { Column } from "./table";

/** Only the latest trials show their curves, each with no more points than a graph has room for. */
const [MOST_GHOSTS, MOST_POINTS] = [8, 2000];

export interface TrialColumn extends Column {
  /** Its label in English, by which a plot names it. */
  key: string;
  role?: Finding["role"];
  /** Whether the trials differ in it. */
  varies?: boolean;
}

/** The kept runs of the open work. They are stored with it, and stay out of links. */
export class Trials {
  list: Trial[] = [];
  readonly #curves = new WeakMap<Ghost, Curve>();
  /** Counts the changes to the list, so that a reading of the store that one has overtaken is dropped. */
  #changes = 0;
  #run = { take: -1, number: 1 };

  /** `changed` is called when rows come or go. */
  constructor(
    private readonly lab: Lab,
    private readonly documents: Documents,
    private readonly changed: () => void,
  ) {
    documents.addEventListener("open", () => {
      this.#show([]);
      void this.read();
    });
    // Another tab may have kept some.
    addEventListener("focus", () => void this.read());
    void this.read();
  }

  /** The number that this run had to expect as it began. Its noise goes by that, and so stays once it is kept. */
  get running(): number {
    const { take, atStart } = this.lab.instruments.progress();
    if (atStart || take !== this.#run.take) this.#run = { take, number: (this.list.at(-1)?.number ?? 0) + 1 };
    return this.#run.number;
  }

  async read(): Promise<void> {
    const changes = this.#changes;
    const list = await this.documents.store.trials(this.documents.current.notebook);
    if (changes === this.#changes) this.#show(list);
    else await this.read();
  }

  /** Resolves to the trial once it is stored, and its work with it. Rejects with the reason if it can only be held. */
  async keep(stopwatch: number): Promise<Trial> {
    const { current, store, autosave } = this.documents;
    const number = (this.list.at(-1)?.number ?? 0) + 1;
    const ghosts = this.lab.setup.graphs.flatMap((graph) => ghostsOf(this.lab, graph));
    const findings = findingsOf(this.lab, this.running, stopwatch);
    const trial = { id: newId(), notebook: current.notebook, number, findings, ghosts };
    current.measured = true;
    this.#show([...this.list, trial]);
    const [stored, isSaved] = await Promise.all([store.putTrial(trial), autosave.save()]);
    if (!isSaved) throw new Error(store.problem);
    await this.read();
    return stored;
  }

  /** Returns what brings them back. */
  remove(doomed: Trial[]): () => void {
    const { store } = this.documents;
    this.#show(this.list.filter(({ id }) => !doomed.some((trial) => trial.id === id)));
    for (const trial of doomed) void store.removeTrial(trial);
    return () => {
      void Promise.allSettled(doomed.map((trial) => store.putTrial(trial))).then(() => this.read());
      if (doomed[0]?.notebook !== this.documents.current.notebook) return;
      this.#show([...this.list, ...doomed].sort((a, b) => a.number - b.number));
    };
  }

  ghosts(graph: Graph): Curve[] {
    return this.list.slice(-MOST_GHOSTS).flatMap(({ number, ghosts }) =>
      ghosts
        .filter((ghost) => ghost.graph === graphKey(graph))
        .map((ghost) => {
          const curve = this.#curves.get(ghost) ?? curveOf(ghost, number);
          this.#curves.set(ghost, curve);
          return curve;
        }),
    );
  }

  /** The open values and the inputs that were varied come first, then the results, then the other inputs: if `brief`, those not zero. */
  table({ brief = false } = {}): TrialColumn[] {
    const { list } = this;
    const headings = new Map(list.flatMap(({ findings }) => findings.map((finding) => [keyOf(finding), finding])));
    const isHidden = ({ source }: Finding): boolean =>
      source !== undefined && this.lab.sandbox.hides(source.key, partNamed(source.of) ?? undefined);
    const shown = labelsShown(this.lab);
    const labelOf = (label: string, part: Finding["part"]): string =>
      part ? ofPart(this.#nameOf(part), label) : label;
    const columns = [...headings]
      .filter(([, finding]) => !isHidden(finding))
      .map(([key, { label, unit, role, part, source }]) => {
        const found = list.map(({ findings }) => findings.find((finding) => keyOf(finding) === key));
        const cells = found.map((finding) => finding?.value ?? Number.NaN);
        // A trial from before there was such a value had it at its neutral.
        const neutral = (source && numbersOf(partNamed(source.of) ?? WORLD, source.key)[0]?.neutral) ?? 0;
        const known = found.flatMap((finding) => (finding ? [finding.value] : []));
        const varies =
          new Set(known).size > 1 ||
          (known.length < list.length && known.some((value) => (value ?? neutral) !== neutral));
        return {
          key: inEnglish(() => labelOf(label, part)),
          label: labelOf(shown.get(label) ?? label, part),
          unit,
          role,
          cells,
          varies,
        };
      });
    return [
      { key: "Trial", label: t("Trial"), cells: list.map(({ number }) => number) },
      ...columns.filter(({ role, varies }) => role === "open" || (role !== "result" && varies)),
      ...columns.filter(({ role }) => role === "result"),
      ...columns.filter(
        ({ role, varies, cells }) => role === "input" && !varies && (cells[0] || (cells[0] === 0 && !brief)),
      ),
    ];
  }

  /** A part goes by the name that it has now, or else by the last that it had. */
  #nameOf({ kind, id, name }: NonNullable<Finding["part"]>): string {
    const { instruments } = this.lab;
    const part = partNamed(`${kind} ${id}`);
    return part && instruments.properties(part, false) ? instruments.nameOf(part) : name;
  }

  #show(list: Trial[]): void {
    this.#changes++;
    this.list = list;
    this.changed();
  }
}

function keyOf(finding: Finding): string {
  return `${finding.part?.kind} ${finding.part?.id} ${withUnit(finding)}`;
}

const graphKey = ({ y, x, of }: Graph): string => JSON.stringify({ y, x, of });

function ghostsOf(lab: Lab, graph: Graph): Ghost[] {
  const thinned = (numbers: Float64Array): (number | null)[] => {
    const stride = Math.ceil(numbers.length / MOST_POINTS);
    const kept = numbers.filter((_, row) => row % stride === 0 || row === numbers.length - 1);
    return Array.from(kept, (number) => (Number.isFinite(number) ? number : null));
  };
  const curves = chartOf(lab, graph).curves.filter(({ main }) => main);
  return curves.map(({ color, x, y }) => ({ graph: graphKey(graph), color, x: thinned(x), y: thinned(y) }));
}

function curveOf({ color, x, y }: Ghost, number: number): Curve {
  const column = (numbers: Ghost["x"]): Float64Array => Float64Array.from(numbers, (each) => each ?? Number.NaN);
  return { label: String(number), style: "ghost", color, x: column(x), y: column(y) };
}
