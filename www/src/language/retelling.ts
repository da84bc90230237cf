// The engine, the package and the address speak only English, as programs rely on their words. The page knows here the
// sentences that a user can meet. One that it does not know, such as a fault in a key of a scene file, stays as it is.

import { localNumber } from "../ui/format";
import { type Message, msg, spoken, t } from ".";
import { ENGLISH } from "./languages";

/** Of two that fit, the first is taken. */
const SENTENCES: Message[] = [
  // Warnings.
  msg("A step had too many impacts to take one by one, so some are approximate."),
  msg("A close pass was too quick for this step, so it is approximate."),
  msg("Some springs or rods are too stiff for this step, so they are approximate."),
  msg("A ball's position or speed grew past all limits, so it was stopped."),
  msg("The world has no room for more balls, so emitters are skipping them."),
  msg("Some joints contradict each other, so they stay open."),
  msg("An emitter rests while {count} of its balls are alive. Erase some, or set Edges to Remove under World."),
  // Tools.
  msg("The apparatus is locked. Type its open values in the lab."),
  msg("These corners enclose no shape yet. Add another, or undo to start again."),
  msg("Nothing here can move. Free it with the Pin tool first."),
  msg("There is nothing to join here. Aim at a shape or a ball."),
  msg("A gear needs two wheels. Drag from one to the other."),
  msg("A force needs a ball or a shape. Begin the drag on one."),
  msg("Only a ball can hold a charge. Weld a charged ball to the shape."),
  msg("At most {count} parts can be selected at once."),
  msg("these parts were copied from a newer Carom"),
  msg("a link holds something that was not copied"),
  // Typed values.
  msg("that part is no longer in the scene"),
  msg("is out of reach of the rods and pegs"),
  msg("cannot change, since the shape has no thickness"),
  msg("cannot change while no ball moves"),
  msg("needs a speed first"),
  msg("must be from {low} to 1"),
  msg("must be positive"),
  msg("must be 0 or more"),
  msg("must be within the limits of {low} and {high}"),
  msg("must be a finite number"),
  msg("must be [low, high], with the lower number first"),
  msg("must be above and to the right of `min`"),
  msg("must not be zero"),
  msg("cannot go with `driven` or `shake`"),
  msg("is longer than the limit of {limit} bytes"),
  // Files and links.
  msg("this file (version {version}) is newer than this program, which reads version {known}"),
  msg("the text ends too soon, at line {line}, column {column}"),
  msg("not valid JSON: {cause} at line {line}, column {column}"),
  msg("unknown key `{wrong}`; did you mean `{word}`?"),
  msg("missing key `{key}`"),
  msg("it was made by a newer version of Carom"),
  msg("it was cut short, and holds no scene"),
  msg("it is not a link to a scene"),
  msg("it was cut short, at {count} of {length} characters. Ask for it again, or for a file"),
  msg("it was changed on its way here. Ask for it again, or for a file"),
  msg("it unpacks to more than the limit of {size} MB"),
  msg("It opens only on this computer, as it points to a file here."),
  msg("It opens only on this computer, while its server runs."),
  msg("It opens only on this network."),
  msg("Carom needs a browser with WebAssembly SIMD: Chrome 103, Firefox 113, Safari 16.4 or newer."),
  msg("more than the limit of {limit}"),
];

/** The engine ends a rule with the number that broke it. */
const BREACH = /^(must be .*), not (-?[\d.e+-]+)$/;
/** It begins with the path to the value at fault, if that is in a scene. */
const PLACED = /^([\w.[\]]+): (.*)$/s;

/** An English sentence from below the page, in the page's language if it is known. */
export function retold(sentence: string): string {
  if (spoken().language === ENGLISH) return sentence;
  const [breach, placed] = [BREACH.exec(sentence), PLACED.exec(sentence)];
  if (breach) return t("{rule}, not {value}", { rule: retold(breach[1]), value: localNumber(breach[2]) });
  if (placed) return `${placed[1]}: ${retold(placed[2])}`;
  for (const known of SENTENCES) {
    const escaped = known.english.replace(/[.?()[\]]/g, "\\$&");
    const found = new RegExp(`^${escaped.replace(/\{(\w+)\}/g, "(?<$1>.+)")}$`).exec(sentence);
    if (!found) continue;
    const values = Object.entries(found.groups ?? {});
    return t(known, Object.fromEntries(values.map(([name, text]) => [name, Number(text) ? localNumber(text) : text])));
  }
  return sentence;
}
