import { formatNumber } from "../ui/format";

const NUMBER = /^[+-]?(\d+\.?\d*|\.\d+)(e[+-]?\d+)?$/i;
/** A value this much smaller than those beside it is what rounding has left of zero. */
const NEGLIGIBLE = 1e-9;

/** Reads a number as people type it: with a decimal point or comma, an exponent, and any kind of minus. */
export function parseNumber(text: string): number | undefined {
  const plain = text
    .normalize("NFKC")
    .trim()
    .replace(/[−‐‒–—]/g, "-")
    .replace(",", ".");
  return NUMBER.test(plain) ? Number(plain) : undefined;
}

/** With no more than this many digits, and no trailing zeros. */
export function brief(value: number, digits: number): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 1e7);
  return (plain ? String(rounded) : rounded.toExponential().replace("e+", "e")).replaceAll("-", "−");
}

/** For a table or a readout: three decimals, or three digits of a small value. `scale` is the size of those beside it. */
export function reading(value: number, scale = 0): string {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size <= NEGLIGIBLE * scale) return formatNumber(0, 3);
  if (size >= 0.001 && Math.max(size, scale) < 0.1) return value.toPrecision(3).replace("-", "−");
  return formatNumber(value, size >= 1000 ? 1 : 3);
}

/** The least and the greatest of the finite values. With none, the least is Infinity. */
export function extent(lists: Iterable<number>[]): [least: number, greatest: number] {
  let [least, greatest] = [Number.POSITIVE_INFINITY, Number.NEGATIVE_INFINITY];
  for (const list of lists) {
    for (const value of list) {
      if (value < least) least = value;
      if (value > greatest) greatest = value;
    }
  }
  return [least, greatest];
}

/** The greatest size among the values, or zero. */
export function largest(lists: Iterable<number>[]): number {
  const [least, greatest] = extent(lists);
  return Math.max(0, -least, greatest);
}
