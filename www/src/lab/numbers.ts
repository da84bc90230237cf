import { amount, brief, formatNumber, localNumber } from "../ui/format";

/** A value this much smaller than those beside it is what rounding has left of zero. */
const NEGLIGIBLE = 1e-9;

/** For a table or a readout: three decimals, or three digits of a small value. `scale` is the size of those beside it. */
export function reading(value: number, scale = 0): string {
  if (!Number.isFinite(value)) return "–";
  const size = Math.abs(value);
  if (size <= NEGLIGIBLE * scale) return formatNumber(0, 3);
  if (size >= 0.001 && Math.max(size, scale) < 0.1) return localNumber(value.toPrecision(3));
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

/** A reading with its unit, or a dash while there is none. */
export function measured(value: number, unit = ""): string {
  return Number.isFinite(value) ? amount(reading(value), unit) : "–";
}

/**
 * As in "2.006 ± 0.012": the error has two digits, and the value as many decimals. No digit is under a hundred-thousandth
 * of the value, or of the `scale` of what it is added to, and a smaller error is rounded up.
 */
export function uncertain(value: number, error: number, scale = 0): string {
  if (!Number.isFinite(error)) return brief(value, 4);
  const size = Math.max(Math.abs(value), error, scale);
  if (size < 1e-4 || size >= 1e6) return `${brief(value, 4)} ± ${brief(error, 2)}`;
  const decimals = Math.max(0, Math.min(1 - Math.floor(Math.log10(error)), 5 - Math.floor(Math.log10(size))));
  const [middle, margin] = [Number(value.toFixed(decimals)), Math.max(error, 10 ** -decimals)];
  return [middle, margin].map((each) => localNumber(each.toFixed(decimals))).join(" ± ");
}
