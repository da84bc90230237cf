import { type Message, msg, t } from "../language";
import { forget, recallAll, remember } from "../ui/storage";
import { changeCard, type Database, openDatabase, sweep, writeDraft, writeTrial } from "./database";
import type { Card, Contents, Draft, Trial } from "./records";

/** A page that is closing cannot wait for the database, so it leaves what that lacks in `localStorage`, under these. */
const [WORK_NOTE, TRIAL_NOTE] = ["carom:leaving:work:", "carom:leaving:trial:"];

/**
 * The user's works and trials. What is put here can be read back at once, and is held in memory until the database has
 * it. A write that the database refuses rejects with a sentence that says why.
 */
export class Store {
  #refusal: string | undefined;
  #database: Promise<Database> | undefined;
  /** By writer, and by id. */
  readonly #drafts = new Map<string, Draft>();
  readonly #trials = new Map<string, Trial>();

  constructor() {
    addEventListener("pageshow", ({ persisted }) => persisted && void this.collectNotes());
  }

  /** Why the database has refused what is still held, if it has. */
  get problem(): string | undefined {
    return this.#drafts.size + this.#trials.size > 0 ? this.#refusal : undefined;
  }

  /** Whether the latest draft of this work is only in memory. */
  holds(id: string): boolean {
    return this.#held(id) !== undefined;
  }

  /** Whether something that was built or measured is only in memory. */
  get holdsWork(): boolean {
    return this.#trials.size > 0 || [...this.#drafts.values()].some(({ card, hasNews }) => card.listed && hasNews);
  }

  /** The latest first. */
  async cards(): Promise<Card[]> {
    const held = [...this.#drafts.values()].map(({ card }) => card).sort((a, b) => a.saved - b.saved);
    const stored = (await this.#read((database) => database.getAll("cards"))) ?? [];
    return [...byId([...stored, ...held])].sort((a, b) => b.saved - a.saved);
  }

  /** What Your work shows, the latest first. */
  async works(): Promise<Card[]> {
    return (await this.cards()).filter(({ listed, deleted }) => listed && !deleted);
  }

  async contents(id: string): Promise<Contents> {
    const contents = this.#held(id)?.contents ?? (await this.#read((database) => database.get("contents", id)));
    if (!contents) throw new Error(t("it is no longer in this browser"));
    return contents;
  }

  /** Returns the card as it was stored. */
  async put(draft: Draft): Promise<Card> {
    // A draft that never got to the database is outdone by one that was made from it.
    const parent = this.#held(draft.card.id);
    if (parent && parent.card.revision === draft.base) this.#release(parent);
    this.#refusal = this.problem;
    this.#drafts.set(draft.writer, draft);
    const card = await this.#write((database) => writeDraft(database, draft));
    this.#release(draft);
    return card;
  }

  /** Renames, deletes or restores a work. */
  async change(id: string, changes: Partial<Card>): Promise<void> {
    const held = this.#held(id);
    if (held) await this.put({ ...held, card: { ...held.card, ...changes } });
    else await this.#write((database) => changeCard(database, id, changes));
  }

  /** Frees the room of what is no longer wanted, and tries again to store what had found none. */
  async sweep(deletedBefore?: number): Promise<void> {
    await this.#read((database) => sweep(database, deletedBefore));
    if (this.problem) await this.#storeAll([...this.#drafts.values()], [...this.#trials.values()]);
  }

  /** In the order of their numbers. */
  async trials(notebook: string): Promise<Trial[]> {
    const held = [...this.#trials.values()].filter((trial) => trial.notebook === notebook);
    const stored = (await this.#read((database) => database.getAllFromIndex("trials", "notebook", notebook))) ?? [];
    return [...byId([...held, ...stored])].sort((a, b) => a.number - b.number);
  }

  /** Returns the trial as it was stored. */
  async putTrial(trial: Trial): Promise<Trial> {
    this.#refusal = this.problem;
    this.#trials.set(trial.id, trial);
    const stored = await this.#write((database) => writeTrial(database, trial));
    this.#trials.delete(trial.id);
    forget(TRIAL_NOTE + trial.id);
    return stored;
  }

  async removeTrial({ id }: Trial): Promise<void> {
    this.#trials.delete(id);
    forget(TRIAL_NOTE + id);
    await this.#read((database) => database.delete("trials", id));
  }

  /** To be called as the page closes. A draft that is too long for a note is left to the write that is under way. */
  leaveNotes(): void {
    for (const [id, trial] of this.#trials) remember(TRIAL_NOTE + id, JSON.stringify(trial));
    for (const [writer, draft] of this.#drafts) {
      if (typeof draft.contents.parcel === "string") remember(WORK_NOTE + writer, JSON.stringify(draft));
    }
  }

  /** Takes in what pages have left as they closed. */
  async collectNotes(): Promise<void> {
    const drafts = [...recallAll(WORK_NOTE).values()] as Draft[];
    await this.#storeAll(drafts, [...recallAll(TRIAL_NOTE).values()] as Trial[]);
  }

  async #storeAll(drafts: Draft[], trials: Trial[]): Promise<void> {
    await Promise.allSettled([
      ...drafts.map((draft) => this.put(draft)),
      ...trials.map((trial) => this.putTrial(trial)),
    ]);
  }

  #held(id: string): Draft | undefined {
    return [...this.#drafts.values()].findLast(({ card }) => card.id === id);
  }

  #release(draft: Draft): void {
    if (this.#drafts.get(draft.writer) !== draft) return;
    this.#drafts.delete(draft.writer);
    forget(WORK_NOTE + draft.writer);
  }

  #open(): Promise<Database> {
    const lost = (): void => {
      this.#database = undefined;
    };
    this.#database ??= openDatabase(lost);
    this.#database.catch(lost);
    return this.#database;
  }

  /** A database that cannot be reached holds nothing. */
  #read<T>(read: (database: Database) => Promise<T>): Promise<T | undefined> {
    return this.#open().then(read, () => undefined);
  }

  async #write<T>(write: (database: Database) => Promise<T>): Promise<T> {
    try {
      return await write(await this.#open());
    } catch (cause) {
      this.#refusal = t(PROBLEMS[(cause as Error | null)?.name ?? ""] ?? msg("this browser's storage is blocked"));
      throw new Error(this.#refusal, { cause });
    }
  }
}

const PROBLEMS: Record<string, Message> = {
  QuotaExceededError: msg("this browser's storage is full"),
  VersionError: msg("a newer Carom has taken over this browser's storage"),
};

/** Of records with one id, the last. */
function byId<T extends { id: string }>(records: T[]): Iterable<T> {
  return new Map(records.map((record) => [record.id, record])).values();
}
