import type { Message } from "../language";

interface Options {
  /** How many steps into the run its thumbnail is drawn. */
  steps: number;
  /** A figure to show beside its line. */
  tally?: "balls" | "impacts";
  /** Whether its starts are the same scene with ever fewer balls. */
  big?: boolean;
}

export interface Entry extends Options {
  /** Its file's name, and its address. */
  id: string;
  name: string;
  description: string;
  /** The question of a lesson. */
  note?: string;
  text: string;
}

export interface Group {
  title: Message;
  entries: Entry[];
}

export function entry(
  id: string,
  scene: { name: string; description: string; note?: string },
  options: Options,
): Entry {
  // `$schema` is for editors, and is a path from the scene's own folder.
  const text = JSON.stringify({ ...scene, $schema: undefined });
  return { id, name: scene.name, description: scene.description, note: scene.note, text, ...options };
}
