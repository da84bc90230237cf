// All works as one JSON file.

import { t } from "../language";
import type { Store } from ".";
import { textOf } from "./parcels";
import { type Card, FORMAT, firstDraft, type Ghost, hasFindings, newId, type Trial } from "./records";

type Entry = Pick<Card, "id" | "name" | "saved" | "revision"> & { sketch: string; parcel: string; trials: Trial[] };

export function isArchive(text: string): boolean {
  return /^\s*\{\s*"caromWorks"/.test(text);
}

export async function writeArchive(store: Store): Promise<Blob> {
  const entries: Blob[] = [];
  for (const { id, name, saved, revision, notebook } of await store.works()) {
    const [contents, trials] = [await store.contents(id), await store.trials(notebook)];
    const entry: Entry = { id, name, saved, revision, trials, sketch: contents.sketch, parcel: await textOf(contents) };
    entries.push(new Blob([entries.length > 0 ? ",\n" : "\n", JSON.stringify(entry)]));
  }
  return new Blob([`{"caromWorks":${FORMAT},"works":[`, ...entries, "\n]}\n"], { type: "application/json" });
}

/**
 * Adds the works that this browser lacks, and returns how many those were. Nothing is replaced: one that differs from
 * its namesake here is added beside it. A file that is wrong throws, and adds nothing.
 */
export async function readArchive(store: Store, text: string): Promise<number> {
  const entries = entriesOf(text);
  const cards = await store.works();
  const writes = [];
  let added = 0;
  for (const { id, name, saved, revision, sketch, parcel, trials } of entries) {
    const twin = cards.find((card) => card.revision === revision);
    const notebook = twin?.notebook ?? newId();
    if (!twin) {
      writes.push(
        store.put(firstDraft({ id, name, saved, revision, notebook }, { sketch, parcel: new Blob([parcel]) })),
      );
      added++;
    }
    const known = (await store.trials(notebook)).map(({ findings }) => JSON.stringify(findings));
    for (const { number, findings, ghosts } of trials.filter(
      ({ findings }) => !known.includes(JSON.stringify(findings)),
    )) {
      writes.push(store.putTrial({ id: newId(), notebook, number, findings, ghosts }));
    }
  }
  // What the database refuses is held, and the gallery says so.
  await Promise.allSettled(writes);
  return added;
}

function entriesOf(text: string): Entry[] {
  let archive: { caromWorks: unknown; works: unknown };
  try {
    archive = JSON.parse(text);
  } catch (cause) {
    throw new Error(t("it is a file of works that has been cut short or changed"), { cause });
  }
  if (Number(archive.caromWorks) > FORMAT) throw new Error(t("it was made by a newer version of Carom"));
  if (!Array.isArray(archive.works)) throw new Error(t("it has no list of `works`"));
  const damaged = archive.works.findIndex((entry) => !isEntry(entry));
  if (damaged >= 0) throw new Error(t("works[{index}] is not a work as Carom writes one", { index: damaged }));
  return archive.works;
}

function isEntry(entry: Entry | null): boolean {
  const isGhost = (ghost: Ghost | null): boolean => Array.isArray(ghost?.x) && Array.isArray(ghost.y);
  const isTrial = (trial: Trial): boolean =>
    hasFindings(trial) && Array.isArray(trial.ghosts) && trial.ghosts.every(isGhost);
  return (
    entry !== null &&
    [entry.id, entry.revision, entry.sketch, entry.parcel, entry.name ?? ""].every(
      (text) => typeof text === "string",
    ) &&
    !Number.isNaN(new Date(typeof entry.saved === "number" ? entry.saved : Number.NaN).getTime()) &&
    Array.isArray(entry.trials) &&
    entry.trials.every(isTrial)
  );
}
