/** A number with a fixed count of decimals, or with an exponent where those would hide it or run long. */
export function formatNumber(value: number, decimals = 2): string {
  const size = Math.abs(value);
  const plain = size === 0 || (size >= 10 ** -decimals && size < 1e6);
  return (plain ? value.toFixed(decimals) : value.toExponential(decimals)).replaceAll("-", "−");
}

const COUNT = new Intl.NumberFormat("en");

/** As in "1 ball" and "1,500 balls". */
export function counted(count: number, noun: string): string {
  return `${COUNT.format(count)} ${noun}${count === 1 ? "" : "s"}`;
}

/** With no more than this many digits, and no trailing zeros. */
export function brief(value: number, digits: number): string {
  const rounded = Number(value.toPrecision(digits));
  const size = Math.abs(rounded);
  const plain = size === 0 || (size >= 1e-4 && size < 1e7);
  return (plain ? String(rounded) : rounded.toExponential().replace("e+", "e")).replaceAll("-", "−");
}
