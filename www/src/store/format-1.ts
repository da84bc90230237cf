// Moves the works and trials of format 1 from `localStorage` to the store. An entry goes only once the store has it.

import type { Scene } from "../../../lib";
import { Parcel } from "../../../pkg/carom.js";
import { forget, recallAll } from "../ui/storage";
import type { Store } from ".";
import { contentsNow, textOf } from "./parcels";
import { type Card, type Finding, firstDraft, hasFindings } from "./records";

const [WORK, TRIALS] = ["carom:work:", "carom.lab.trials."];

interface Work {
  format: number;
  saved: number;
  scene: string;
  /** Left out if it is the same as `scene`. */
  start?: string;
}

/**
 * `sceneNamed` gives a scene for trials that have no work, since they were filed by the scene's name alone. Returns why
 * a work could not be read, if one could not.
 */
export async function migrate(store: Store, sceneNamed: (name: string) => string): Promise<Error | undefined> {
  let refusal: Error | undefined;
  for (const [id, work] of recallAll(WORK) as Map<string, Work | null>) {
    if (work?.format !== 1 || !Number.isFinite(work.saved)) continue;
    try {
      const isKnown = (await store.cards()).some((card) => card.id === id && card.saved >= work.saved);
      if (!isKnown) await putWork(store, work.start ?? work.scene, work.scene, { id, saved: work.saved });
      forget(WORK + id);
    } catch (error) {
      if (!store.problem) refusal = error as Error;
    }
  }
  for (const [name, trials] of recallAll(TRIALS)) {
    const owners = async (): Promise<Card[]> =>
      (await store.cards()).filter((card) => card.listed && (card.name ?? "") === name);
    const sound = Array.isArray(trials) ? trials.filter(hasFindings) : [];
    if (sound.length > 0 && (await owners()).length === 0) {
      // It was never opened as a work, so it is not the one to return to.
      await putWork(store, sceneNamed(name), sceneNamed(name), { saved: 0 }).catch(() => undefined);
    }
    const writes = [];
    for (const { id, notebook } of sound.length > 0 ? await owners() : []) {
      const names = await ballNames(store, id);
      for (const { number, findings } of sound) {
        const about = findings.map((finding) => withPart(finding, names));
        writes.push(store.putTrial({ id: `${notebook}:${number}`, notebook, number, findings: about, ghosts: [] }));
      }
    }
    if ((await Promise.allSettled(writes)).every(({ status }) => status === "fulfilled")) forget(TRIALS + name);
  }
  return refusal;
}

function putWork(store: Store, start: string, moment: string, own: Partial<Card>): Promise<Card> {
  const contents = contentsNow(Parcel.ofFormat1(start, moment));
  return store.put(firstDraft({ name: JSON.parse(moment).name ?? null, ...own }, contents));
}

/** The id of each ball that has a name, by that name. */
async function ballNames(store: Store, id: string): Promise<Map<string, number>> {
  const { balls = [] }: Scene = JSON.parse((await textOf(await store.contents(id))).split("\n")[1]);
  let next = 0;
  const named = balls.map(({ id = next, name }): [string, number] => {
    next = id + 1;
    return [name ?? "", id];
  });
  return new Map(named.filter(([name]) => name));
}

/** Format 1 wrote the part's name into the label, as in "Earth mass" and "Spring 0 stiffness". */
function withPart(finding: Finding, names: Map<string, number>): Finding {
  const { label } = finding;
  const numbered = /^(Ball|Wall|Spring|Rod) (\d+)(?= )/.exec(label);
  const [name] = [...names.keys()].filter((name) => label.startsWith(`${name} `)).sort((a, b) => b.length - a.length);
  const id = names.get(name);
  const part = numbered
    ? { kind: numbered[1].toLowerCase(), id: Number(numbered[2]), name: numbered[0] }
    : id !== undefined && { kind: "ball", id, name };
  const rest = part ? label.slice(part.name.length + 1) : label;
  // Only inputs and the velocities after an impact were about a part, whatever another label began with.
  return part && (finding.role !== "result" || rest.startsWith("velocity"))
    ? { ...finding, label: rest, part }
    : finding;
}
