// What is stored. Every later release must read these forms: see docs/work.md.

export const FORMAT = 2;

/** What is known of a work without reading it. */
export interface Card {
  format: typeof FORMAT;
  id: string;
  /** It outranks the name in the parcel, so that renaming need not rewrite that. */
  name: string | null;
  /** Milliseconds since 1970. */
  saved: number;
  /** Changes with what is built or written, and not with the run. It begins with the `writer` that made it. */
  revision: string;
  /** The id under which its trials are filed. Copies that two tabs made of one work share it. */
  notebook: string;
  /** False for a scene that was only played with, which is kept so that its tab can be reloaded. */
  listed: boolean;
  /** When it was deleted, while it can still be restored. */
  deleted?: number;
}

export interface Contents {
  /** The work and its run, as src/stage/parcel/ writes them. A long one is a `Blob`, which is stored off this thread. */
  parcel: string | Blob;
  /** A scene to draw as its picture. */
  sketch: string;
}

/** A work on its way into the database. */
export interface Draft {
  card: Card;
  contents: Contents;
  /** Tells this opening of the work from every other. */
  writer: string;
  /** The revision that was opened. If another writer has replaced it, the draft becomes a copy, with the id `writer`. */
  base?: string;
  /** Whether such a copy holds anything worth listing. */
  hasNews: boolean;
}

export interface Finding {
  label: string;
  unit?: string;
  /** The part that it is about, and what that was called. The two stand apart from the label, as names change. */
  part?: { kind: string; id: number; name: string };
  /** Null where there is none. */
  value: number | null;
  /** An input is `open` if a lesson offers it, and `minor` if it is worth a column only where trials differ in it. */
  role: "open" | "input" | "minor" | "result";
  /** Of an input: where it was typed, so that it can still be hidden later. */
  source?: { of: string; key: string };
}

/** A curve that a trial leaves on a graph. Null leaves a gap. */
export interface Ghost {
  /** The graph's set-up, as JSON. */
  graph: string;
  color?: string;
  x: (number | null)[];
  y: (number | null)[];
}

export interface Trial {
  id: string;
  notebook: string;
  number: number;
  findings: Finding[];
  ghosts: Ghost[];
}

export function newId(): string {
  return crypto.getRandomValues(new Uint32Array(2)).join("-");
}

/** The first draft of a work that has never been stored here. */
export function firstDraft(own: Partial<Card> & Pick<Card, "name">, contents: Contents): Draft {
  const writer = newId();
  const id = own.id ?? writer;
  const card: Card = { format: FORMAT, id, saved: Date.now(), revision: writer, notebook: id, listed: true, ...own };
  return { card, contents, writer, hasNews: true };
}

/** Whether a value from outside has a trial's number and findings. */
export function hasFindings(trial: Partial<Trial> | null): trial is Trial {
  const isFinding = (finding: Finding | null): boolean =>
    typeof finding?.label === "string" && (finding.value === null || typeof finding.value === "number");
  return typeof trial?.number === "number" && Array.isArray(trial.findings) && trial.findings.every(isFinding);
}
