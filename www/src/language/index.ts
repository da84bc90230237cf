// The page's words. Each is written in English where it is used, and that is its key in every catalogue.

import { IntlMessageFormat } from "intl-messageformat";
import { ENGLISH, type Language } from "./languages";

/** A text that is yet to be translated. Constants hold these, as they are made before the language is known. */
export interface Message {
  english: string;
  /** Tells apart two meanings of the same English. */
  context?: string;
}

/** Translations by their English, which follows its context and U+0004 if it has one, as in gettext. */
export type Catalogue = Record<string, string>;

interface Voice {
  language: Language;
  /** Says how numbers and dates are written. */
  locale: string;
  decimalMark: string;
  texts: Map<string, string>;
  formats: Map<string, IntlMessageFormat>;
}

const SOURCE: Voice = { language: ENGLISH, locale: "en", decimalMark: ".", texts: new Map(), formats: new Map() };
let voice = SOURCE;

/** `tag` may name a region, as Mexico writes 1.5 where Spain writes 1,5. Digits are Western in every language. */
export function speak(language: Language, tag: string, catalogue: Catalogue): void {
  const locale = String(new Intl.Locale(tag, { numberingSystem: "latn" }));
  const decimalMark = (1.5).toLocaleString(locale).includes(",") ? "," : ".";
  voice = { language, locale, decimalMark, texts: new Map(Object.entries(catalogue)), formats: new Map() };
}

export const spoken = (): Readonly<Pick<Voice, "language" | "locale" | "decimalMark">> => voice;

/** An English page leaves dates to the browser, which knows whether the day or the month comes first. */
export const dateLocale = (): string | undefined => (voice === SOURCE ? undefined : voice.locale);

/** What `make` returns on an English page: for whatever is stored, shared, or read by a program. */
export function inEnglish<Result>(make: () => Result): Result {
  const own = voice;
  voice = SOURCE;
  try {
    return make();
  } finally {
    voice = own;
  }
}

/** Marks a text for the catalogues, to be given to `t` later. Both arguments must be literals. */
export function msg(english: string, context?: string): Message {
  return { english, context };
}

/** A literal or a marked text in the page's language. With `values`, it is read as ICU MessageFormat. */
export function t(text: string | Message, values?: Record<string, string | number>): string {
  const pattern = typeof text === "string" ? lookUp(text) : lookUp(text.english, text.context);
  if (!values) return pattern;
  const format = voice.formats.get(pattern) ?? new IntlMessageFormat(pattern, voice.locale, {}, { ignoreTag: true });
  voice.formats.set(pattern, format);
  const kept = Object.entries(values).map(([name, value]) => [name, typeof value === "string" ? apart(value) : value]);
  return format.format(Object.fromEntries(kept)) as string;
}

/** The translation of a text that is not known until it is shown, or else the text itself. */
export function lookUp(english: string, context?: string): string {
  return voice.texts.get(context ? `${context}\u0004${english}` : english) ?? english;
}

/** The same keys, each with its text translated. */
export function translated<Key extends string>(texts: Record<Key, Message>): Record<Key, string> {
  const entries = Object.entries<Message>(texts).map(([key, text]) => [key, t(text)]);
  return Object.fromEntries(entries);
}

/** Lets `text` keep its own direction within Arabic, where "−2 m/s" would otherwise come out as "m/s 2−". */
export function apart(text: string): string {
  if (!voice.language.isRightToLeft || text === "") return text;
  const [leftToRight, rightToLeft, end] = ["\u2066", "\u2067", "\u2069"];
  return (/[\u0590-\u08ff]/.test(text) ? rightToLeft : leftToRight) + text + end;
}

/** Without the unseen marks of `apart`, and of where a long word may break, for a text that leaves the page. */
export function bare(text: string): string {
  return text.replace(/[\u2066-\u2069\u00ad]/g, "");
}

/** A label as it is written within a sentence. */
export function inSentence(label: string): string {
  if (voice === SOURCE) return label.toLowerCase();
  return voice.language.hasCapitalNouns ? label : label.replace(/^\p{Lu}(?=\p{Ll})/u, (first) => first.toLowerCase());
}

/** As in "mass, width, height". */
export function listed(names: string[]): string {
  return names.length === 0 ? "" : names.reduce((list, next) => t("{list}, {next}", { list, next }));
}
