import { type Sandbox, titleOf } from "../sandbox";
import { counted } from "../ui/format";
import { saveFile, saveOf } from "./capture";
import { Shelf, type Work } from "./shelf";

/** Milliseconds without an edit before work is stored. */
const LULL = 700;
/** More would stall the page at every lull, and crowd all else out of the browser's 5 MB. */
const MOST_BALLS = 10_000;

/** Keeps whatever the user changes on the shelf. Each scene loaded becomes a work of its own, so none replaces another. */
export class Autosave {
  readonly shelf = new Shelf();
  /** The running scene as this tab last read or stored it. */
  #work: Work | undefined;
  #atLoad = { edits: 0, note: "" };
  /** Whether the address can bring the scene back as it was loaded. */
  #addressed = true;
  #warned = false;
  #timer: number | undefined;

  constructor(private readonly sandbox: Sandbox) {
    this.#atLoad = this.#marks();
    sandbox.addEventListener("edit", () => this.#storeSoon());
    sandbox.addEventListener("load", () => {
      this.adopt();
      this.#addressed = this.#warned = false;
      // By then, whoever loaded it has had the chance to `adopt` it.
      queueMicrotask(() => this.#store());
    });
    addEventListener("pagehide", () => this.#store());
    document.addEventListener("visibilitychange", () => document.hidden && this.#store());
    addEventListener("beforeunload", (event) => {
      this.#store();
      if (this.shelf.precarious || (this.edited && this.#isTooBig())) event.preventDefault();
    });
  }

  get edited(): boolean {
    const { edits, note } = this.#marks();
    return edits !== this.#atLoad.edits || note !== this.#atLoad.note;
  }

  /** Says that the scene just loaded came from the address or from `work`, so needs no keeping until it changes. */
  adopt(work?: Work): void {
    this.#work = work;
    this.#atLoad = this.#marks();
    this.#addressed = true;
  }

  /** Shelves the running scene, whatever its size, before another takes its place. Returns it if it is the user's. */
  putAway(): Work | undefined {
    this.#cancelStore();
    if (this.edited && this.#isTooBig()) this.shelf.hold(this.#pack());
    else this.#shelve();
    return this.#work;
  }

  #storeSoon(): void {
    // A new work cannot wait, since a reload takes the address as it was before the page heard of it.
    if (this.#timer === undefined && !this.#ownWork()) this.#store();
    this.#cancelStore();
    this.#timer = window.setTimeout(() => this.#store(), LULL);
  }

  #cancelStore(): void {
    clearTimeout(this.#timer);
    this.#timer = undefined;
  }

  /** Shelves the running scene, and has a reload of this tab return to it. */
  #store(): void {
    this.#cancelStore();
    if (this.sandbox.runner.crashed) return;
    if (this.edited && this.#isTooBig()) this.#warn(`it has more than ${counted(MOST_BALLS, "ball")}`);
    const work = this.#shelve();
    if (work && history.state?.work !== work.id) markAddress(work.id, "replaceState");
  }

  #shelve(): Work | undefined {
    if ((this.#addressed && !this.edited) || this.#isTooBig()) return undefined;
    const problem = this.shelf.put(this.#pack());
    if (problem) this.#warn(problem);
    return this.#work;
  }

  #pack(): Work {
    const [scene, start] = [saveOf(this.sandbox, "now"), saveOf(this.sandbox, "start")];
    const ours = this.#ownWork();
    this.#work = {
      format: 1,
      id: ours?.id ?? crypto.getRandomValues(new Uint32Array(2)).join("-"),
      name: titleOf(this.sandbox.status),
      saved: Math.max(Date.now(), (ours?.saved ?? 0) + 1),
      scene,
      start: start === scene ? undefined : start,
    };
    return this.#work;
  }

  /** Nothing if another tab has stored this work since: each then goes on with a copy of its own. */
  #ownWork(): Work | undefined {
    return this.#work && this.shelf.get(this.#work.id)?.saved === this.#work.saved ? this.#work : undefined;
  }

  #marks(): { edits: number; note: string } {
    return { edits: this.sandbox.status.edits, note: this.sandbox.view.world.about().note ?? "" };
  }

  #isTooBig(): boolean {
    return this.sandbox.view.world.count > MOST_BALLS;
  }

  #warn(reason: string): void {
    if (this.#warned) return;
    this.#warned = true;
    const action = { label: "Save file", run: () => saveFile(this.sandbox, "now") };
    this.sandbox.toast.show(`This scene will not survive a reload: ${reason}.`, action);
  }
}

/** Gives the tab the page's bare address, which then stands for the work with this id. */
export function markAddress(id: string | undefined, how: "pushState" | "replaceState"): void {
  history[how]({ work: id }, "", pageAddress());
}

export function pageAddress(): string {
  return location.href.split("#")[0];
}
