// The works and trials in IndexedDB. Each change is one transaction, so that two tabs cannot undo each other's.

import { type DBSchema, type IDBPDatabase, openDB } from "idb";
import { type Card, type Contents, type Draft, FORMAT, newId, type Trial } from "./records";

interface Schema extends DBSchema {
  cards: { key: string; value: Card };
  contents: { key: string; value: Contents };
  trials: { key: string; value: Trial; indexes: { notebook: string } };
}

export type Database = IDBPDatabase<Schema>;

/** Of the scenes that were only played with, so many are kept. */
const MOST_UNLISTED = 12;
export const DAYS_RESTORABLE = 30;

/** `lost` is called if the browser closes it, or a newer release in another tab needs it closed. */
export async function openDatabase(lost: () => void): Promise<Database> {
  const database = await openDB<Schema>("carom", FORMAT, {
    upgrade(fresh) {
      fresh.createObjectStore("cards", { keyPath: "id" });
      fresh.createObjectStore("contents");
      fresh.createObjectStore("trials", { keyPath: "id" }).createIndex("notebook", "notebook");
    },
    blocking() {
      database.close();
      lost();
    },
    terminated: lost,
  });
  return database;
}

/** Returns the card as it was stored, which is that of a copy if the work has changed under the draft. */
export function writeDraft(database: Database, { card, contents, writer, base, hasNews }: Draft): Promise<Card> {
  const transaction = database.transaction(["cards", "contents"], "readwrite");
  const cards = transaction.objectStore("cards");
  return whole(transaction, async () => {
    const old = await cards.get(card.id);
    const isUnchallenged = old ? old.revision === base || old.revision.startsWith(writer) : base === undefined;
    const written = isUnchallenged ? card : { ...card, id: writer, listed: card.listed && hasNews };
    await transaction.objectStore("contents").put(contents, written.id);
    await cards.put(written);
    return written;
  });
}

/** Gives a card a revision of its own, so that a tab that has the work open cannot write the old card back. */
export function changeCard(database: Database, id: string, changes: Partial<Card>): Promise<void> {
  const transaction = database.transaction("cards", "readwrite");
  return whole(transaction, async () => {
    const card = await transaction.store.get(id);
    if (card) await transaction.store.put({ ...card, ...changes, revision: newId() });
  });
}

/** Returns the trial as it was stored: with the next free number, if another tab has taken its own. */
export function writeTrial(database: Database, trial: Trial): Promise<Trial> {
  const transaction = database.transaction("trials", "readwrite");
  return whole(transaction, async () => {
    const others = (await transaction.store.index("notebook").getAll(trial.notebook)).filter(
      ({ id }) => id !== trial.id,
    );
    const taken = others.map(({ number }) => number);
    const written = taken.includes(trial.number) ? { ...trial, number: Math.max(...taken) + 1 } : trial;
    await transaction.store.put(written);
    return written;
  });
}

/** Removes for good what was deleted before `deletedBefore`, and the oldest scenes that were only played with. */
export function sweep(database: Database, deletedBefore = Date.now() - DAYS_RESTORABLE * 86_400_000): Promise<void> {
  const transaction = database.transaction(["cards", "contents", "trials"], "readwrite");
  const [cards, trials] = [transaction.objectStore("cards"), transaction.objectStore("trials")];
  return whole(transaction, async () => {
    const all = (await cards.getAll()).sort((a, b) => b.saved - a.saved);
    const stale = all.filter(({ listed }) => !listed).slice(MOST_UNLISTED);
    const doomed = new Set([...stale, ...all.filter(({ deleted = Infinity }) => deleted < deletedBefore)]);
    for (const { id, notebook, listed } of doomed) {
      await cards.delete(id);
      await transaction.objectStore("contents").delete(id);
      if (!listed || all.some((other) => other.notebook === notebook && other.listed && !doomed.has(other))) continue;
      for (const trial of await trials.index("notebook").getAllKeys(notebook)) await trials.delete(trial);
    }
  });
}

/** Resolves once `change` is on disk. A full disk shows only then, and not when a request succeeds. */
async function whole<T>(transaction: { done: Promise<void> }, change: () => Promise<T>): Promise<T> {
  const [result] = await Promise.all([change(), transaction.done]);
  return result;
}
