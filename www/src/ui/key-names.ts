import { apart, type Message, msg, t } from "../language";

/** The signs of an American keyboard that are shortcuts, by the key's place: alone, and with Shift. */
const SIGNS: Record<string, [string, string?]> = {
  Comma: [","],
  Period: ["."],
  BracketLeft: ["["],
  BracketRight: ["]"],
  Minus: ["-"],
  Equal: ["=", "+"],
  Slash: ["/", "?"],
};
const NON_LATIN_LETTER = /^(?!\p{Script=Latin})[\p{L}\p{M}]+$/u;
const SIGN = /^[!-/:-@[-`{-~]$/;
/** ARIA keeps the plus for joining keys, and asks for the keys to press, not for what they type. */
const ARIA_SIGNS: Record<string, string> = { "+": "Plus", "?": "Shift+/" };

/** What is written on these keys depends on the country. */
const CAPS: Record<string, Message> = {
  Ctrl: msg("Ctrl", "key"),
  Shift: msg("Shift", "key"),
  Space: msg("Space", "key"),
  Enter: msg("Enter", "key"),
  Delete: msg("Delete", "key"),
  Backspace: msg("Backspace", "key"),
};

/** A `Binding`'s key as a person reads it. */
export function keyLabel(key: string): string {
  return apart(key.replace(/\w+/g, (name) => (name in CAPS ? t(CAPS[name]) : name)));
}

/** The key as a `Binding` names it. A chord with Alt has no name, and is left to the browser. */
export function nameOf(event: KeyboardEvent): string | undefined {
  const { altKey, ctrlKey, metaKey, shiftKey } = event;
  // Many keyboards need Option or AltGr for a sign such as [, and Windows may report AltGr as Ctrl and Alt.
  if (altKey || event.getModifierState("AltGraph")) return SIGN.test(event.key) && !metaKey ? event.key : undefined;
  // A Hebrew keyboard has an apostrophe where W is.
  const isForeign = NON_LATIN_LETTER.test(event.key) || (event.code === "KeyW" && event.key === "'");
  const key = (isForeign && inLatin(event)) || event.key;
  const name = key === " " ? "Space" : key.length === 1 ? key.toUpperCase() : key;
  // Whether a sign such as ? takes Shift depends on the keyboard.
  const shifted = shiftKey && /^[A-Z]/.test(name);
  return `${ctrlKey || metaKey ? "Ctrl+" : ""}${shifted ? "Shift+" : ""}${name}`;
}

/** What an American keyboard has in the same place. */
function inLatin({ code, shiftKey }: KeyboardEvent): string | undefined {
  return /^(?:Key|Digit)(.)$/.exec(code)?.[1] ?? SIGNS[code]?.[Number(shiftKey)];
}

/** A `Binding`'s key as `aria-keyshortcuts` spells it. */
export function ariaShortcut(key: string): string {
  const spelt = key.replace(/[+?]$/, (sign) => ARIA_SIGNS[sign]);
  if (!spelt.startsWith("Ctrl+")) return spelt;
  return ["Control", "Meta"].map((modifier) => spelt.replace("Ctrl", modifier)).join(" ");
}
