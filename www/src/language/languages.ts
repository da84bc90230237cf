export interface Language {
  /** Its tag, and the name of its catalogue in www/languages/. */
  code: string;
  /** What its own speakers call it. */
  name: string;
  isRightToLeft?: boolean;
  /** Whether a noun keeps its capital within a sentence. */
  hasCapitalNouns?: boolean;
  /** Whether a person has been through it. */
  isReviewed?: boolean;
}

/** The source is written in it, so it needs no catalogue. */
export const ENGLISH: Language = { code: "en", name: "English", isReviewed: true };

export const LANGUAGES: Language[] = [
  ENGLISH,
  { code: "es", name: "Español" },
  { code: "fr", name: "Français" },
  { code: "de", name: "Deutsch", hasCapitalNouns: true },
  { code: "pt", name: "Português" },
  { code: "zh", name: "中文" },
  { code: "ar", name: "العربية", isRightToLeft: true },
];

/** The language of a tag such as "pt-BR" or "PT_br", if the page has it. */
export function languageOf(tag: string | null): Language | undefined {
  const [code] = (tag ?? "").trim().toLowerCase().split(/[-_]/);
  return LANGUAGES.find((language) => language.code === code);
}
