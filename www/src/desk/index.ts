import type { Sandbox } from "../sandbox";
import { galleryFragment, plain, readFragment } from "./address";
import { Autosave, markAddress } from "./autosave";
import { type Entry, GALLERY, OPENING, startsOf, withStart } from "./catalogue";
import type { Work } from "./shelf";

/** Where the running scene came from. */
export interface Source {
  text: string;
  /** The name of one of its starts. */
  start?: string;
  /** Its place in the gallery, if it has one. */
  entry?: Entry;
}

/**
 * The one way in for scenes from the gallery, links, files and the shelf. It shelves the user's work first, and keeps
 * the address in step, so that reloading and the browser's Back do what they should. It fires `open` after any load.
 */
export class Desk extends EventTarget {
  readonly autosave: Autosave;
  source: Source | undefined = { text: OPENING.text, entry: OPENING };

  constructor(private readonly sandbox: Sandbox) {
    super();
    this.autosave = new Autosave(sandbox);
    sandbox.addEventListener("load", () => this.#announce(undefined));
    addEventListener("popstate", () => void this.openAddress());
  }

  /** Opens a scene that the user chose. `what` names it in a refusal. */
  open(source: Source, what: string): void {
    try {
      this.#load(source);
    } catch (error) {
      this.refuse(what, error);
      return;
    }
    if (!source.entry) {
      markAddress(undefined, "pushState");
      return;
    }
    this.autosave.adopt();
    history.pushState(null, "", galleryFragment(source.entry.id, source.start));
  }

  /** Opens a work from the shelf. */
  reopen({ id }: Work): void {
    try {
      this.#restore(id);
      markAddress(id, "pushState");
    } catch (error) {
      this.refuse("Your work", error);
    }
  }

  /** Opens what the address stands for: a link, a gallery scene, or else this tab's work or the latest. */
  async openAddress(): Promise<void> {
    const fragment = location.hash;
    try {
      const source = await sourceAt(fragment);
      if (fragment !== location.hash) return;
      if (!source) return this.#openOwnWork();
      this.#load(source);
      this.autosave.adopt();
    } catch (error) {
      this.refuse(fragment ? "This link" : "Your work", error);
    }
  }

  refuse(what: string, error: unknown): void {
    this.sandbox.toast.show(`${what} cannot be opened: ${(error as Error).message.replace(/[^.?]$/, "$&.")}`);
  }

  #openOwnWork(): void {
    const { shelf } = this.autosave;
    const own = history.state?.work && shelf.get(history.state.work);
    const work: Work | undefined = own || shelf.list()[0];
    if (work) {
      this.#restore(work.id);
      markAddress(work.id, "replaceState");
      const afresh = { label: "Start afresh", run: () => this.open({ text: OPENING.text, entry: OPENING }, "It") };
      if (!own) this.sandbox.toast.show("This is where you left off.", afresh);
    } else if (this.source?.entry !== OPENING) {
      this.#load({ text: OPENING.text, entry: OPENING });
      this.autosave.adopt();
    }
  }

  #restore(id: string): void {
    // The work asked for may be the running one, which is then shelved anew.
    const left = this.autosave.putAway();
    const work = this.autosave.shelf.get(id);
    if (!work) throw new Error("it is no longer in this browser");
    this.#replace(work.scene, left?.id === id ? undefined : left);
    if (work.start) this.sandbox.runner.setStart(work.start);
    this.autosave.adopt(work);
  }

  #load(source: Source): void {
    this.#replace(withStart(source.text, source.start), this.autosave.putAway());
    this.#announce(source);
  }

  #replace(scene: string, left: Work | undefined): void {
    const { runner, toast } = this.sandbox;
    const { playing } = runner;
    // Before the load, so that a lab's scene can pause itself.
    runner.playing = !matchMedia("(prefers-reduced-motion: reduce)").matches;
    try {
      this.sandbox.load(scene);
    } catch (error) {
      runner.playing = playing;
      throw error;
    }
    if (left)
      toast.show(`Your “${left.name}” is kept in the gallery.`, { label: "Go back", run: () => this.reopen(left) });
  }

  #announce(source: Source | undefined): void {
    this.source = source;
    this.dispatchEvent(new Event("open"));
  }
}

/** The scene that the fragment of an address names or carries. */
export async function sourceAt(fragment: string): Promise<Source | undefined> {
  const address = await readFragment(fragment);
  if (!address || "text" in address) return address;
  const entry = GALLERY.flatMap(({ entries }) => entries).find(({ id }) => plain(id) === address.scene);
  if (!entry) throw new Error("the gallery has no such scene, so it may have been cut short");
  const start = startsOf(entry.text).find((name) => plain(name) === address.start);
  if (address.start && !start) throw new Error(`“${entry.name}” has no such start, so it may have been cut short`);
  return { text: entry.text, entry, start };
}
