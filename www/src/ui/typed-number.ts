const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A thousand to some, and one to others. */
const AMBIGUOUS = /^[+-]?[1-9]\d{0,2},\d{3}$/;
/** Digits in threes, and then perhaps decimals after another sign. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;

/**
 * Reads a number as people type it: with a decimal point or comma, digits in groups, an exponent, and any kind of minus.
 * Otherwise returns what is wrong, to follow the field's name.
 */
export function readNumber(text: string): number | string {
  const typed = text
    .normalize("NFKC")
    .trim()
    .replace(/[−‐‒–—]/g, "-")
    .replaceAll("’", "'");
  if (AMBIGUOUS.test(typed)) {
    return `could be ${typed.replace(",", "")} or ${typed.replace(",", ".")}: type the one that you mean`;
  }
  // A lone point is a decimal one, as it is wherever the page shows a number.
  const groups = PLAIN.test(typed) ? null : GROUPED.exec(typed);
  const plain = groups ? `${groups[1].replaceAll(groups[2], "")}.${groups[3] ?? ""}` : typed.replace(",", ".");
  if (!PLAIN.test(plain)) return "must be a number, such as 1.5, −0,2 or 2e-3";
  return Number.isFinite(Number(plain)) ? Number(plain) : "is too large";
}
