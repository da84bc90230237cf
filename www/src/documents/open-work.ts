import type { Sandbox } from "../sandbox";
import { type Card, type Contents, type Draft, FORMAT, newId } from "../store/records";
import type { Entry } from "./catalogue";
import type { Room } from "./rooms";

/** Where a scene came from. */
export interface Source {
  text: string;
  /** The name of one of its starts. */
  start?: string;
  /** Its place in the gallery, if it has one. */
  entry?: Entry;
  /** Whether the address of the tab brings it back. */
  hasAddress?: boolean;
  /** What its sender saw, which opens in its place. With `replay`, that lies so many steps into `scene`. */
  received?: { scene: string; speed: number; replay?: { rooms: Room[]; steps: number } };
}

/** Texts that differ wherever two states of the sandbox do. Each covers all that the one before it does. */
export interface Marks {
  /** What is built or written. */
  built: string;
  /** Every edit, a throw too. */
  edited: string;
  /** How it is looked at. */
  seen: string;
}

export function marksOf(sandbox: Sandbox, status = sandbox.status): Marks {
  const { revision, edits, playing, speed, viewpoint } = status;
  const { name, description, note, ...looks } = sandbox.view.world.about();
  // The rest of the lab's set-up is only a way to look.
  const { inputs, readings, gates, hidden, locked, student, answers } = looks.lab ?? {};
  const built = JSON.stringify([
    revision,
    name,
    description,
    note,
    inputs,
    readings,
    gates,
    hidden,
    locked,
    student,
    answers,
  ]);
  return { built, edited: built + edits, seen: built + JSON.stringify([edits, playing, speed, viewpoint, looks]) };
}

/** One opening of a scene or a stored work. A scene becomes a work once something in it is built, named or measured. */
export class OpenWork {
  readonly writer = newId();
  readonly notebook: string;
  /** Its card as it was opened or last drafted, if it has been. */
  card: Card | undefined;
  /** Whether a trial of it has been kept since. */
  measured = false;
  /** Whether the user has been told that it cannot be stored. */
  warned = false;
  /** The marks and the time of its latest draft. */
  drafted: Marks & { time: number };
  readonly #base: string | undefined;
  #wasWork: boolean;

  constructor(
    readonly opened: Marks & { time: number },
    readonly source?: Source,
    card?: Card,
  ) {
    this.card = card;
    this.drafted = opened;
    this.notebook = card?.notebook ?? this.writer;
    this.#base = card?.revision;
    this.#wasWork = card?.listed ?? false;
  }

  get id(): string {
    return this.card?.id ?? this.writer;
  }

  /** Whether it was opened from the store. */
  get wasStored(): boolean {
    return this.#base !== undefined;
  }

  isWork(marks: Marks): boolean {
    return this.#wasWork || this.#hasNews(marks);
  }

  /** Notes the state that is about to be stored. The draft is made once its contents have been written out. */
  draft(marks: Marks, time: number, name: string | null): (contents: Contents) => Draft {
    const { writer, notebook } = this;
    const kept = marks.built === this.drafted.built ? this.card?.revision : undefined;
    const revision = kept ?? `${writer}:${newId()}`;
    const saved = Math.max(Date.now(), (this.card?.saved ?? 0) + 1);
    const card: Card = { format: FORMAT, id: this.id, name, saved, revision, notebook, listed: this.isWork(marks) };
    const hasNews = this.#hasNews(marks);
    this.card = card;
    this.drafted = { ...marks, time };
    return (contents) => ({ card, contents, writer, base: this.#base, hasNews });
  }

  /** Goes on as a copy, if that is how a draft was stored. */
  follow({ id, listed }: Card): void {
    if (!this.card || id === this.id) return;
    this.card = { ...this.card, id, listed };
    this.#wasWork = listed;
  }

  #hasNews({ built }: Marks): boolean {
    return this.measured || built !== this.opened.built;
  }
}
