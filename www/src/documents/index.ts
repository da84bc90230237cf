import type { SceneInput } from "../../../lib/view";
import { t } from "../language";
import { retold } from "../language/retelling";
import { type Sandbox, titleOf } from "../sandbox";
import { Store } from "../store";
import { migrate } from "../store/format-1";
import { textOf } from "../store/parcels";
import type { Card } from "../store/records";
import { galleryFragment } from "./address";
import { Autosave } from "./autosave";
import { OPENING, sceneNamed, withStart } from "./catalogue";
import { marksOf, OpenWork, type Source } from "./open-work";
import { replay } from "./replay";
import { Rooms } from "./rooms";
import { markAddress, markedIds, sourceAt, sourceOfPage } from "./tab";
import { wordingOf } from "./wording";

export const OPENING_SOURCE: Source = { text: OPENING.text, entry: OPENING, hasAddress: true };
/** Milliseconds. A link may ask for any number of steps. */
const LONGEST_REPLAY = 10_000;
/** Milliseconds. A page that is still there this long after it was asked to leave is staying. */
const LEAVING = 2000;

/**
 * The one way from a work or a scene to another. It stores the one that is left, and keeps the address in step, so that
 * a reload and the browser's Back do what they should. It fires `open` after each, and `works` when a file has added some.
 */
export class Documents extends EventTarget {
  readonly store = new Store();
  readonly autosave: Autosave;
  readonly rooms: Rooms;
  current: OpenWork;
  /** Settles once `start` has opened the first of them. */
  readonly started = new Promise((resolve) => this.addEventListener("start", resolve));
  /** The works that undo and redo can reach, by their serials. */
  readonly #bySerial = new Map<number, OpenWork>();
  /** Counts the openings asked for, so that a slow one gives way to a later one. */
  #asked = 0;
  #isFollowingAddress = true;
  /** When the page was last asked to leave. */
  #leftAt = Number.NEGATIVE_INFINITY;

  constructor(private readonly sandbox: Sandbox) {
    super();
    const reword = (): void => {
      sandbox.wording = wordingOf(sandbox.view.world.about().description);
    };
    for (const event of ["load", "switch"]) sandbox.addEventListener(event, reword);
    reword();
    this.rooms = new Rooms(sandbox);
    this.current = this.#opened(OPENING_SOURCE);
    this.autosave = new Autosave(
      sandbox,
      this.store,
      () => this.current,
      (work) => this.#markStored(work),
    );
    addEventListener("beforeunload", () => {
      this.#leftAt = Date.now();
    });
    addEventListener("popstate", () => void this.#followAddress(false));
  }

  /** Where the running scene came from, if that is known. */
  get source(): Source | undefined {
    return this.current.source;
  }

  /** Whether the running scene is still what its source holds, apart from time having passed. */
  get isUnedited(): boolean {
    return !this.current.wasStored && marksOf(this.sandbox).edited === this.current.opened.edited;
  }

  /** Opens what the address stands for, or else the latest work. */
  async start(): Promise<void> {
    const refusal = await migrate(this.store, sceneNamed);
    await this.store.collectNotes();
    await this.#followAddress(true);
    if (refusal && !this.current.card && !location.hash) this.refuse(t("Your work"), refusal);
    void this.store.sweep();
    this.dispatchEvent(new Event("start"));
  }

  /** Opens a scene that the user chose. `what` names it in a refusal. */
  open(source: Source, what: string): void {
    try {
      const fragment = source.entry && !source.received ? galleryFragment(source.entry.id, source.start) : undefined;
      this.#load({ ...source, hasAddress: fragment !== undefined });
      markAddress(this.current, "pushState", fragment);
    } catch (error) {
      this.refuse(what, error);
    }
  }

  /** Opens another start of the scene that the running one came from. */
  openStart(start: string | undefined): void {
    if (this.source) this.open({ ...this.source, start, received: undefined }, t("This start"));
  }

  /** Opens a scene for a script, and stays playing or paused. One that is wrong throws. */
  load(scene: SceneInput): void {
    this.#replace(() => this.sandbox.load(scene));
    markAddress(this.current, "replaceState");
  }

  /** Opens a stored work. */
  async reopen(id: string): Promise<void> {
    const asked = ++this.#asked;
    try {
      await this.autosave.save();
      const card = await this.#find([id]);
      if (!card) throw new Error(t("it is no longer in this browser"));
      if (await this.#restore(card, asked)) markAddress(this.current, "pushState");
    } catch (error) {
      this.refuse(t("Your work"), error);
    }
  }

  /** Begins a new work. */
  clear(): void {
    this.#replace(() => this.sandbox.switchWork("clear"));
    markAddress(this.current, "replaceState");
  }

  /** Undoes or redoes, which leads to another work if the step was a Clear. */
  retrace(way: "undo" | "redo"): void {
    const { runner, status } = this.sandbox;
    const other = status[way] === status.work ? undefined : this.#bySerial.get(status[way] ?? Number.NaN);
    if (!other) {
      runner[way]();
      return;
    }
    this.#replace(
      () => this.sandbox.switchWork(way),
      () => other,
    );
    markAddress(this.current, "replaceState");
  }

  refuse(what: string, error: unknown): void {
    const sentence = retold((error as Error).message);
    const reason = /[.?。？؟]$/.test(sentence) ? sentence : t("{sentence}.", { sentence });
    this.sandbox.toast.show(t("{what} cannot be opened: {reason}", { what, reason }));
  }

  async #followAddress(isNewPage: boolean): Promise<void> {
    const [asked, fragment, ids] = [++this.#asked, location.hash, markedIds()];
    this.#isFollowingAddress = true;
    try {
      const source = (await sourceAt(fragment)) ?? sourceOfPage();
      if (ids.length > 0) await this.autosave.save();
      const own = ids.length > 0 ? await this.#find(ids) : undefined;
      const latest = own || source || !isNewPage ? undefined : (await this.store.works())[0];
      const card = own ?? (latest?.saved ? latest : undefined);
      if (asked !== this.#asked) return;
      if (card) {
        if (!(await this.#restore(card, asked, source, isNewPage && card === own))) return;
      } else if (source || !isNewPage) this.#load(source ?? OPENING_SOURCE);
      markAddress(this.current, "replaceState", card?.listed ? "" : fragment);
      const afresh = { label: t("Start afresh"), run: () => this.open(OPENING_SOURCE, t("It")) };
      if (card && !own) this.sandbox.toast.show(t("This is where you left off."), afresh);
    } catch (error) {
      this.refuse(fragment ? t("This link") : t("Your work"), error);
    } finally {
      this.#isFollowingAddress = false;
    }
  }

  #markStored(work: OpenWork): void {
    // An address that changes while a reload is under way makes Chromium drop the entry's state, which names the work.
    const wait = this.#leftAt + LEAVING - Date.now();
    if (wait > 0) setTimeout(() => this.#markStored(work), wait);
    else if (work === this.current && work.card?.listed) this.#markWork();
  }

  /** The first of these that is stored. */
  async #find(ids: string[]): Promise<Card | undefined> {
    const cards = await this.store.cards();
    return ids.flatMap((id) => cards.filter((card) => card.id === id && !card.deleted))[0];
  }

  /** Returns false if another opening has been asked for meanwhile. */
  async #restore(card: Card, asked: number, source?: Source, isReload = false): Promise<boolean> {
    const parcel = await textOf(await this.store.contents(card.id));
    if (asked !== this.#asked) return false;
    const { sandbox } = this;
    const unpack = (): void => {
      sandbox.unpack(parcel);
      if (sandbox.status.name !== card.name) sandbox.view.world.setAbout({ name: card.name });
      if (!isReload && wantsStillness()) sandbox.view.pause();
    };
    this.#replace(
      () => this.#playing(unpack),
      () => this.#opened(source, card),
    );
    return true;
  }

  #load(source: Source): void {
    const [{ sandbox }, { received }] = [this, source];
    const scene = received?.scene ?? withStart(source.text, source.start);
    const load = (): void => {
      sandbox.load(scene);
      if (!received) return;
      sandbox.runner.setSpeed(received.speed);
      if (replay(sandbox.view.world, received.replay?.steps ?? 0, LONGEST_REPLAY)) return;
      sandbox.toast.show(t("The moment that was shared takes too long to reach, so this is an earlier one."));
    };
    this.#replace(
      () => this.#playing(load),
      () => this.#opened(source),
    );
  }

  /** Sets the world playing before `load`, so that a lab's scene or a stored moment can pause itself. */
  #playing(load: () => void): void {
    const { runner } = this.sandbox;
    const { playing } = runner;
    runner.playing = !wantsStillness();
    try {
      load();
    } catch (error) {
      runner.playing = playing;
      throw error;
    }
  }

  /** Stores the running work, and lets `change` put another in its place. If that throws, the old one runs on. */
  #replace(change: () => void, opened = (): OpenWork => this.#opened()): void {
    const [left, title, saving] = [this.current, titleOf(this.sandbox.status), this.autosave.save()];
    change();
    this.#asked++;
    const entered = opened();
    this.current = entered;
    this.dispatchEvent(new Event("open"));
    void saving.then((isStored) => {
      if (!left.card?.listed || left.id === entered.id || entered !== this.current) return;
      const fate = isStored
        ? t("Your “{title}” is kept in the gallery.", { title })
        : t("Your “{title}” is not stored, as {reason}.", { title, reason: String(this.store.problem) });
      this.sandbox.toast.show(fate, { label: t("Go back"), run: () => void this.reopen(left.id) });
    });
  }

  #opened(source?: Source, card?: Card): OpenWork {
    const { time, work, undo } = this.sandbox.status;
    const opened = new OpenWork({ ...marksOf(this.sandbox), time }, source, card);
    if (undo === null) this.#bySerial.clear();
    this.#bySerial.set(work, opened);
    return opened;
  }

  /** A work has the page's bare address: that of the scene that it came from would mislead whoever copied it. */
  #markWork(): void {
    if (this.#isFollowingAddress || (location.hash === "" && markedIds().includes(this.current.writer))) return;
    markAddress(this.current, "replaceState");
  }
}

function wantsStillness(): boolean {
  return matchMedia("(prefers-reduced-motion: reduce)").matches;
}
