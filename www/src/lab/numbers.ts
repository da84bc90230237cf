import { formatNumber } from "../ui/format";

/** A value this much smaller than those beside it is what rounding has left of zero. */
const NEGLIGIBLE = 1e-9;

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
