import { apart, spoken } from "../language";

/** A number as JavaScript writes it, with a true minus and the language's decimal mark. */
export function localNumber(text: string | number): string {
  return String(text).replaceAll("-", "−").replace(".", spoken().decimalMark);
}

/** A number with a fixed count of decimals, or with an exponent where those would hide it or run long. */
export function formatNumber(value: number, decimals = 2): string {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 10 ** -decimals && size < 1e6);
  return localNumber(plain ? value.toFixed(decimals) : value.toExponential(decimals));
}

/** With no more than this many digits, and no trailing zeros. */
export function brief(value: number, digits: number): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 1e7);
  return localNumber(plain ? rounded : rounded.toExponential().replace("e+", "e"));
}

/** A written number and its unit, which stay in that order in any language. */
export function amount(number: string, unit = ""): string {
  return apart(`${number}${unit === "°" || unit === "" ? "" : " "}${unit}`);
}

/** Written numbers in a row. Where commas are decimal, semicolons separate. */
export function series(numbers: string[]): string {
  return numbers.join(spoken().decimalMark === "," ? "; " : ", ");
}
