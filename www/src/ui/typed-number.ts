import { spoken, t } from "../language";

const PLAIN = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A thousand to some, and one to others. */
const AMBIGUOUS = /^([+-]?[1-9]\d{0,2})([.,])(\d{3})$/;
/** Digits in threes, and then perhaps decimals after another sign. */
const GROUPED = /^([+-]?[1-9]\d{0,2}([ ',.])\d{3}(?:\2\d{3})*)(?:(?!\2)[.,](\d+))?$/;
/** What Arabic and Chinese keyboards give, and word processors. */
const SIGNS: Record<string, string> = { "’": "'", "٬": "'", "،": ",", "。": "." };
const ARABIC_DECIMAL_MARK = "٫";

/**
 * Reads a number as people type it: in Western or Arabic digits, with a decimal point or comma, digits in groups, an
 * exponent, and any kind of minus. Otherwise returns what is wrong, to follow the field's name.
 */
export function readNumber(text: string): number | string {
  const { decimalMark } = spoken();
  const typed = text
    .normalize("NFKC")
    .replace(/\p{Bidi_Control}/gu, "")
    .trim()
    .replace(/[٠-٩۰-۹]/g, (digit) => String(digit.charCodeAt(0) % 16))
    .replace(/[−‐‒–—]/g, "-")
    .replace(/[’٬،。]/g, (sign) => SIGNS[sign])
    .replace(ARABIC_DECIMAL_MARK, decimalMark);
  // A lone mark is a decimal one if the page shows numbers with it.
  const [, head, mark = decimalMark, tail] = AMBIGUOUS.exec(typed) ?? [];
  if (mark !== decimalMark) {
    const [whole, fraction] = [head + tail, head + decimalMark + tail];
    return t("could be {whole} or {fraction}: type the one that you mean", { whole, fraction });
  }
  const pointed = typed.replace(",", ".");
  const groups = PLAIN.test(pointed) ? null : GROUPED.exec(typed);
  const plain = groups ? `${groups[1].replaceAll(groups[2], "")}.${groups[3] ?? ""}` : pointed;
  if (!PLAIN.test(plain)) return t("must be a number, such as 1.5, −0,2 or 2e-3");
  return Number.isFinite(Number(plain)) ? Number(plain) : t("is too large");
}
