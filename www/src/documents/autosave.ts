import { t } from "../language";
import type { Sandbox, Status } from "../sandbox";
import type { Store } from "../store";
import { contentsInTurns, contentsNow, reserveMemory } from "../store/parcels";
import type { Card, Contents, Draft } from "../store/records";
import { saveFile } from "./capture";
import { type Marks, marksOf, type OpenWork } from "./open-work";

/** Milliseconds. What is built is stored at once, but no more often than this; a new view waits for a lull. */
const [LEAST_GAP, LULL] = [250, 1000];
/** While it plays, a run is stored this often, in case the page is killed without a word. */
const PLAYING_GAP = 15_000;
/** A world of up to this many parts is written out within one task, so even a page that is closing can store it. */
const FEW_PARTS = 5000;

/** Stores the open work and its run: after each edit, now and then while it plays, and whenever it is left. */
export class Autosave {
  /** Settles when all that has been begun is stored, or has failed. */
  settled: Promise<unknown> = Promise.resolve();
  #timer: number | undefined;
  #isUrgent = false;
  #seen = "";
  #began = 0;
  /** How many drafts are being written out, and whether one of them is the first to hold something built. */
  #writing = 0;
  #writingNews = false;
  #askedToPersist = false;

  /** `stored` is called after each draft that the database takes. */
  constructor(
    private readonly sandbox: Sandbox,
    private readonly store: Store,
    private readonly current: () => OpenWork,
    private readonly stored: (work: OpenWork) => void,
  ) {
    sandbox.watch((status) => this.#notice(status));
    sandbox.addEventListener("load", () => void this.#reserve());
    document.addEventListener("visibilitychange", () => document.hidden && void this.save());
    addEventListener("pagehide", () => {
      void this.save();
      store.leaveNotes();
    });
    addEventListener("beforeunload", (event) => {
      void this.save();
      if (this.#writingNews || (store.problem && store.holdsWork)) event.preventDefault();
    });
  }

  /**
   * Stores the open work as it is at this call, unless that has been done or is not worth it. Resolves to whether the
   * database took it.
   */
  async save(): Promise<boolean> {
    clearTimeout(this.#timer);
    [this.#timer, this.#isUrgent] = [undefined, false];
    const [{ sandbox }, work] = [this, this.current()];
    if (!sandbox.runner.crashed) {
      const { status } = sandbox;
      const marks = marksOf(sandbox, status);
      if (this.#isDue(work, marks, status)) this.#begin(work, marks, status);
    }
    await this.settled;
    return !this.store.holds(work.id) || this.store.problem === undefined;
  }

  #isDue(work: OpenWork, marks: Marks, { time, parts }: Status): boolean {
    const { drafted, opened, card, source } = work;
    if (card) return marks.seen !== drafted.seen || time !== drafted.time || card.listed !== work.isWork(marks);
    if (work.isWork(marks) || marks.edited !== opened.edited) return true;
    // The address brings back a scene that has only been watched.
    return parts <= FEW_PARTS && (marks.seen !== opened.seen || !source?.hasAddress);
  }

  #notice(status: Status): void {
    const [work, marks] = [this.current(), marksOf(this.sandbox, status)];
    const hasChanged = marks.seen !== this.#seen;
    this.#seen = marks.seen;
    if (this.#isUrgent) return;
    if (marks.built !== work.drafted.built) {
      this.#isUrgent = true;
      this.#saveIn(Math.max(0, this.#began + LEAST_GAP - Date.now()));
    } else if (status.rewound || status.goal !== null) {
      // Looking at the past stores nothing.
      clearTimeout(this.#timer);
      this.#timer = undefined;
    } else if (hasChanged) {
      this.#saveIn(LULL);
    } else if (this.#timer === undefined && this.#isDue(work, marks, status) && status.parts <= FEW_PARTS) {
      this.#saveIn(status.playing ? PLAYING_GAP : LULL);
    }
  }

  #saveIn(milliseconds: number): void {
    clearTimeout(this.#timer);
    this.#timer = window.setTimeout(async () => {
      const timer = this.#timer;
      // One large copy at a time is enough to hold in memory.
      await this.settled;
      await this.#reserve();
      if (timer === this.#timer) void this.save();
    }, milliseconds);
  }

  async #reserve(): Promise<void> {
    const { runner } = this.sandbox;
    if (!runner.crashed && this.sandbox.status.parts > FEW_PARTS) await reserveMemory(runner);
  }

  #begin(work: OpenWork, marks: Marks, { time, name, parts }: Status): void {
    const hasNews = marks.built !== work.drafted.built;
    const [parcel, draftOf] = [this.sandbox.runner.pack(), work.draft(marks, time, name)];
    this.#began = Date.now();
    const put = (contents: Contents): Promise<void> => this.#put(work, draftOf(contents));
    if (parts <= FEW_PARTS && this.#writing === 0) {
      this.settled = Promise.all([this.settled, put(contentsNow(parcel))]).then(() => undefined);
      return;
    }
    this.#writing++;
    this.#writingNews ||= hasNews;
    this.settled = this.settled
      .then(() => contentsInTurns(parcel))
      .then(put)
      .finally(() => {
        this.#writing--;
        this.#writingNews &&= this.#writing > 0;
      });
  }

  async #put(work: OpenWork, draft: Draft): Promise<void> {
    let card: Card;
    try {
      card = await this.store.put(draft);
    } catch (error) {
      if (draft.card.listed && draft.hasNews) this.#warn(work, (error as Error).message);
      return;
    }
    work.follow(card);
    work.warned = false;
    this.stored(work);
    if (card.listed && !this.#askedToPersist) {
      this.#askedToPersist = true;
      // Otherwise a browser that is short of room may clear the site's storage. Only secure pages can ask.
      void navigator.storage?.persist?.();
    }
  }

  #warn(work: OpenWork, reason: string): void {
    if (work.warned || work !== this.current()) return;
    work.warned = true;
    const action = { label: t("Save file"), run: () => saveFile(this.sandbox, "now") };
    this.sandbox.toast.show(t("This work cannot be stored: {reason}.", { reason }), action);
  }
}
