import labIcon from "lucide-static/icons/chart-line.svg";
import type { Documents } from "../documents";
import { inEnglish, msg } from "../language";
import type { Sandbox, Status } from "../sandbox";
import { h } from "../ui/dom";
import { Instruments, type Thing } from "./instruments";
import { keysFor, Lab } from "./lab";
import { addLettering } from "./lettering";
import type { Built } from "./panel";
import { isSame, isThing } from "./parts";
import { recordedTable } from "./recording";
import { readSetup, type Setup } from "./setup";
import { toCsv } from "./table";
import { addWords } from "./words";

/** While the world plays, the panel is redrawn at every few frames: at fewer as the recording grows. */
const FRAMES_PER_REDRAW = 4;
const ROWS_PER_EXTRA_FRAME = 1000;
/** Summing the energy of more balls at every step would be felt, so their first graph is one that needs no recording. */
const CROWD = 2000;
const FOR_A_CROWD: Partial<Setup> = { graphs: [{ y: "speeds", x: "time", of: "world" }], folded: ["impacts"] };

/** What `carom.csv()` returns. */
export function recordedCsv(sandbox: Sandbox): string {
  const { hidden } = readSetup(sandbox.view.world.about().lab);
  return toCsv(inEnglish(() => recordedTable(new Instruments(sandbox, () => hidden))));
}

/** The lab: one panel to measure, graph and export. None of it is built until it is first opened. */
export function addLab(sandbox: Sandbox, documents: Documents): void {
  const { panels, view } = sandbox;
  const lab = new Lab(sandbox);
  const letter = addLettering(lab);
  const content = h("div", { class: "lab" });
  let built: Built | undefined;
  let framesToSkip = 0;
  let chosen: number | null = null;

  async function build(): Promise<void> {
    const { buildPanel } = await import("./panel");
    built ??= buildPanel(lab, documents, content);
    built.refresh();
  }

  function opened(): void {
    // A lesson names what it reads, and may be of a whole gas.
    const first = lab.setup.readings.length > 0 && !lab.chosen ? null : firstChoice(lab);
    if (sandbox.status.balls > CROWD && !view.world.about().lab?.graphs) lab.update(FOR_A_CROWD);
    if (!lab.setup.open || !isSame(lab.chosen, first)) lab.update({ open: true, ...keysFor(first) });
    void build();
  }

  // Going to Share or World is not closing the lab: a link made there opens with it.
  const panel = {
    label: msg("Lab"),
    icon: labIcon,
    key: "L",
    content,
    opened,
    closed: () => lab.update({ open: false, paused: false }),
  };
  panels.add(panel);

  function adopt(): void {
    lab.adopt();
    chosen = sandbox.status.chosen;
    if (lab.setup.paused) view.pause();
    // A stray click must not add a ball to an experiment.
    if (lab.setup.open) sandbox.dispatchEvent(new CustomEvent("tool", { detail: "grab" }));
    if (panels.current === panel) opened();
    else if (lab.setup.open) panels.open(panel);
  }
  sandbox.addEventListener("load", adopt);
  adopt();
  // Clear, and undoing it, bring another work, with a set-up of its own, to a panel that stays as it is.
  sandbox.addEventListener("switch", () => {
    const { open, paused } = lab.setup;
    lab.adopt();
    if (open !== lab.setup.open) lab.update({ open, paused });
  });

  view.canvas.addEventListener("pointerdown", (event) => {
    const part = panels.current === panel && event.button === 0 && lab.instruments.partUnder(event);
    if (part) lab.choose(part);
  });

  function follow({ playing, chosen: touched }: Status): void {
    if (lab.setup.open && lab.setup.paused === playing) lab.update({ paused: !playing });
    if (lab.setup.open && touched !== chosen && touched !== null) lab.choose({ kind: "ball", id: touched });
    chosen = touched;
  }

  addWords(lab, () => built?.readings() ?? []);
  window.addEventListener("carom-theme", () => panels.current === panel && built?.refresh());

  sandbox.watch((status) => {
    follow(status);
    letter();
    if (panels.current !== panel || (status.playing && framesToSkip-- > 0)) return;
    framesToSkip = FRAMES_PER_REDRAW - 1 + Math.floor(lab.instruments.progress().row / ROWS_PER_EXTRA_FRAME);
    built?.refresh();
  });
}

/** The body chosen before, or the ball last touched, or the ball chosen before, or else the first thing free to move. */
function firstChoice(lab: Lab): Thing | null {
  const { sandbox, chosen, instruments } = lab;
  const touched: Thing | null = sandbox.status.chosen === null ? null : { kind: "ball", id: sandbox.status.chosen };
  const isApt = (thing: Thing | null): boolean =>
    thing !== null && instruments.face(thing) !== null && lab.isWorthMeasuring(thing);
  const known = (chosen?.kind === "body" ? [chosen, touched] : [touched, chosen]).find(isApt);
  const isFree = (thing: Thing): boolean => {
    const { pinned, driven, shake } = instruments.properties(thing, false) ?? {};
    return !(pinned || driven || shake);
  };
  return known ?? instruments.parts(false).filter(isThing).find(isFree) ?? null;
}
