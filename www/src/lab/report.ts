// One web page that holds a student's work, to hand in or to print.

import { apart, dateLocale, inSentence, t } from "../language";
import { titleOf } from "../sandbox";
import { h } from "../ui/dom";
import { brief } from "../ui/format";
import { download } from "../ui/output";
import { readingHeadings, typedValue, withNoise } from "./columns";
import { chartOf } from "./curves";
import { passesTable } from "./gates";
import { drawingOf } from "./graphs";
import type { Lab } from "./lab";
import { FITS } from "./lesson";
import { measured } from "./numbers";
import { type Drawing, Plot } from "./plot";
import { against } from "./quantities";
import { spanned } from "./span";
import { rowCount } from "./table";
import { plotted } from "./trial-plot";
import type { Trials } from "./trials";
import { tableOf } from "./widgets";

/** In CSS pixels. */
const GRAPH_WIDTH = 640;
const STYLE = `
html { background: #fff; color-scheme: only light }
body { max-width: ${GRAPH_WIDTH}px; margin: 24px auto; padding: 0 12px; color: #1c242d; font: 14px/1.4 system-ui, sans-serif }
h1 { margin-bottom: 0; font-size: 22px } h2 { margin: 20px 0 6px; font-size: 15px; break-after: avoid }
p { margin: 6px 0; white-space: pre-wrap; overflow-wrap: anywhere } img { display: block; max-width: 100% }
.stage { max-height: 400px; border: 1px solid #dedad0 } figure { margin: 12px 0; break-inside: avoid }
table { border-collapse: collapse; font-size: 12px; font-variant-numeric: tabular-nums } tr { break-inside: avoid }
th, td { padding: 2px 8px; border-bottom: 1px solid #dedad0; text-align: end } td { direction: ltr } small { display: block; font-weight: 400 }
.answers { min-height: 6em } .quiet { color: #5b6773 }`;
/** A printed table has room for so many columns. The rest go in another below it. */
const COLUMNS = 7;

export async function saveReport(lab: Lab, trials: Trials): Promise<void> {
  download(lab.sandbox.status.name, new Blob([await reportOf(lab, trials)], { type: "text/html" }), "report.html");
}

export async function printReport(lab: Lab, trials: Trials): Promise<void> {
  document.querySelector(".lab-print")?.remove();
  const frame = h("iframe", { class: "lab-print", title: t("Report"), "aria-hidden": "true", tabindex: -1 });
  frame.addEventListener("load", () => frame.contentWindow?.print());
  frame.srcdoc = await reportOf(lab, trials);
  document.body.append(frame);
}

/** Everything is put in as text or as a picture, so nothing that a user wrote can be markup. */
async function reportOf(lab: Lab, trials: Trials): Promise<string> {
  const { sandbox, setup, note, instruments } = lab;
  const title = titleOf(sandbox.status);
  const section = (name: string, ...content: Node[]): Node[] =>
    content.length > 0 ? [h("h2", {}, name), ...content] : [];
  const line = (pairs: [string, string][]): Node[] =>
    pairs.length > 0 ? [h("p", {}, pairs.map((pair) => pair.join(" = ")).join("; "))] : [];

  const [stage, graphs, plot] = await inLightTheme(async () => {
    const picture = pictureOf(lab);
    const figures = setup.graphs.map((graph) => {
      const chart = chartOf(lab, graph);
      const span = spanned(lab, graph, chart);
      const caption = `${against(chart.y.label, inSentence(chart.x.label))}: `;
      const key = chart.curves.map(({ label, color = "" }) => h("span", { style: `color: ${color}` }, ` ● ${label}`));
      return figureOf(drawingOf(lab, trials, graph, chart, span), [caption, ...key], line(span.results));
    });
    const fitted = setup.plot && trials.list.length > 0 ? plotted(lab, trials.table(), setup.plot) : null;
    const law = setup.plot?.fit === "none" ? "" : `. ${t(FITS[setup.plot?.fit ?? "none"])}`;
    const scatter =
      fitted && figureOf(fitted.drawing, [against(fitted.y.label, fitted.x.label) + law], line(fitted.results));
    return [picture, await Promise.all(figures), await scatter] as const;
  });

  const typed = setup.inputs.flatMap((input): [string, string][] => {
    const own = typedValue(lab, input);
    if (!own || sandbox.hides(input.key, own.part)) return [];
    return [[own.heading.label, apart(`${brief(Number(own.value), 6)} ${own.heading.unit ?? ""}`.trim())]];
  });
  const read = readingHeadings(lab).map(({ label, unit }, index): [string, string] => [
    label,
    measured(withNoise(lab, instruments.read(setup.readings[index]), trials.running, index), unit),
  ]);
  const [[number, ...columns], passes] = [trials.table({ brief: true }), passesTable(lab)];
  const tables = Array.from({ length: trials.list.length > 0 ? Math.ceil(columns.length / COLUMNS) : 0 }, (_, each) =>
    h("figure", {}, tableOf([number, ...columns.slice(each * COLUMNS, (each + 1) * COLUMNS)])),
  );
  const body = h(
    "body",
    {},
    h("h1", {}, title),
    h(
      "p",
      { class: "quiet" },
      [setup.student.trim(), new Date().toLocaleDateString(dateLocale())].filter(Boolean).join(" · "),
    ),
    h(
      "p",
      { dir: "auto" },
      [sandbox.wording(sandbox.view.world.about().description ?? ""), note].filter(Boolean).join("\n"),
    ),
    stage,
    ...section(t("The latest run"), ...line(typed), ...line(read), ...graphs),
    ...section(t("Photogates"), ...(rowCount(passes) > 0 && setup.shows.includes("gates") ? [tableOf(passes)] : [])),
    ...section(t("Trials"), ...tables, ...(plot ? [plot] : [])),
    ...section(t("Answers"), h("p", { class: "answers", dir: "auto" }, setup.answers)),
  );
  const viewport = h("meta", { name: "viewport", content: "width=device-width" });
  const head = h("head", {}, h("meta", { charset: "utf-8" }), viewport, h("title", {}, title), h("style", {}, STYLE));
  const { lang, dir } = document.documentElement;
  return `<!doctype html>\n${h("html", { lang, dir: dir || undefined }, head, body).outerHTML}\n`;
}

/** Paper is white. `paint` must wait for no more than microtasks, or the page would be seen to flash. */
async function inLightTheme<Result>(paint: () => Promise<Result>): Promise<Result> {
  const { dataset } = document.documentElement;
  const show = (theme = "system"): void => {
    dataset.theme = theme;
    dispatchEvent(new Event("carom-theme"));
  };
  const { theme } = dataset;
  show("light");
  try {
    return await paint();
  } finally {
    show(theme);
  }
}

function pictureOf({ sandbox }: Lab): HTMLElement {
  const { canvas } = sandbox.view;
  const sheet = h("canvas", { width: canvas.width, height: canvas.height });
  const context = sheet.getContext("2d");
  sandbox.runner.draw();
  context?.drawImage(canvas, 0, 0);
  context?.scale(devicePixelRatio, devicePixelRatio);
  if (context) sandbox.dispatchEvent(new CustomEvent("picture", { detail: context }));
  return h("img", { class: "stage", src: sheet.toDataURL(), alt: t("The apparatus") });
}

async function figureOf(drawing: Drawing, caption: (string | Node)[], below: Node[]): Promise<HTMLElement> {
  const plot = new Plot();
  Object.assign(plot.element.style, { position: "fixed", top: "0", width: `${GRAPH_WIDTH}px`, visibility: "hidden" });
  document.body.append(plot.element);
  plot.draw(drawing);
  // uPlot sizes a new canvas in a microtask.
  await Promise.resolve();
  const src = plot.element.querySelector("canvas")?.toDataURL();
  plot.destroy();
  return h(
    "figure",
    {},
    h("figcaption", {}, ...caption),
    h("img", { src, width: GRAPH_WIDTH, alt: t("Graph") }),
    ...below,
  );
}
