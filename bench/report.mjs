// Results as Markdown tables, ready for the docs.

export const figure = (value, digits = 3) =>
  Number(value.toPrecision(digits)).toLocaleString("en", { maximumFractionDigits: 6 });
const percent = (share, digits) => `${figure(100 * share, digits)}%`;
const millimetres = (metres) => `${figure(1000 * metres, 2)} mm`;

/** Each column's heading, the key of a result that it shows, and how. */
const COLUMNS = [
  ["engine", "engine", String],
  ["scene", "scene", String],
  ["call", "call", String],
  ["ms", "callMs", figure],
  ["balls", "count", figure],
  ["ms a step", "ms", figure],
  ["over Carom's", "ratio", (ratio) => `${figure(ratio)}×`],
  ["on one thread", "alone", figure],
  ["gain", "gain", (ratio) => `${figure(ratio)}×`],
  ["serial", "serialShare", (share) => percent(share, 2)],
  ["threads", "threads", String],
  ["median, ms", "usualWait", figure],
  ["longest, ms", "longestWait", figure],
  ["over the sandbox's", "overSandbox", (ratio) => `${figure(ratio)}×`],
  ["worst step over median", "spike", (spike) => `${figure(spike, 2)}×`],
  ["slowest step, ms", "slowest", figure],
  ["at step", "step", String],
  ["over a step of the gas", "overGas", (ratio) => `${figure(ratio)}×`],
  ["energy kept", "energyKept", (share) => percent(share, 6)],
  ["rms speed", "rmsSpeed", (speed) => figure(speed, 2)],
  ["overlap, mean / worst", "overlap", ({ mean, worst }) => `${percent(mean, 2)} / ${percent(worst, 2)}`],
  ["overlap, mean / worst", "crateOverlap", ({ mean, worst }) => `${millimetres(mean)} / ${millimetres(worst)}`],
  ["widest hinge gap", "hingeGap", millimetres],
  ["worst rod error", "rodError", (share) => percent(share, 2)],
  ["escaped", "escapees", String],
  ["rms force error", "forceError", (share) => percent(share, 2)],
  ["ns a ball", "nsPerBall", figure],
  ["bytes a ball", "bytesPerBall", figure],
  ["phase", "phase", String],
  ["ms in all", "whole", figure],
  ["longest task, ms", "longestTask", figure],
  ["not counting waits", "longestWork", figure],
];

export function table(title, results) {
  const columns = COLUMNS.filter(([, key]) => key in results[0]).map(([heading, key, show]) => {
    const cells = [heading, ...results.map((result) => show(result[key]))];
    const width = Math.max(...cells.map((cell) => cell.length));
    return cells.toSpliced(1, 0, "-".repeat(width)).map((cell) => cell.padEnd(width));
  });
  const rows = columns[0].map((_, row) => `| ${columns.map((cells) => cells[row]).join(" | ")} |`);
  return [`### ${title}`, "", ...rows, ""].join("\n");
}

/** An SVG with a group of bars for each race, each group scaled to its slowest engine. */
export function chart(races) {
  const [width, left, longest, line] = [720, 110, 460, 20];
  const parts = [];
  let y = 28;
  const text = (x, words, more = "") => parts.push(`<text x="${x}" y="${y}"${more}>${words}</text>`);
  text(16, "Time for one step; shorter is faster", ' font-size="16" font-weight="600"');
  for (const { title, results } of races) {
    y += 1.6 * line;
    text(16, title, ' font-weight="600"');
    const slowest = Math.max(...results.map(({ ms }) => ms));
    results.forEach(({ engine, ms, ratio }, index) => {
      y += line;
      const length = Math.max(1, Math.round((longest * ms) / slowest));
      text(left - 8, engine, ' text-anchor="end"');
      parts.push(
        `<rect x="${left}" y="${y - 12}" width="${length}" height="15" fill="${index ? "#a3acb9" : "#e8590c"}"/>`,
      );
      text(left + length + 8, `${figure(ms)} ms${index ? `, ${figure(ratio)}×` : ""}`);
    });
  }
  return [
    `<svg xmlns="http://www.w3.org/2000/svg" width="${width}" height="${y + line}" font-family="system-ui, sans-serif" font-size="13">`,
    "<title>Time for one step in Carom and in other engines</title>",
    '<rect width="100%" height="100%" fill="#fff"/>',
    ...parts,
    "</svg>\n",
  ].join("\n");
}
