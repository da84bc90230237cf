// Small parts that the lab's sections share.

import chevronIcon from "lucide-static/icons/chevron-down.svg";
import { apart, t } from "../language";
import type { Control } from "../ui/controls";
import { h, icon, setText } from "../ui/dom";
import type { Lab, Section } from "./lab";
import { largest, reading } from "./numbers";
import type { Fold } from "./setup";
import { rowCount, type Table } from "./table";

/** The rest of a longer table is only exported. */
export const ROWS_SHOWN = 100;

export function remark(text = ""): HTMLElement {
  return h("p", { class: "lab-remark" }, text);
}

export function heading(title: string | Node, ...actions: Node[]): HTMLElement {
  return h("div", { class: "lab-heading" }, h("h3", {}, title), ...actions);
}

export function swatch(color: string): HTMLElement {
  const element = h("span", { class: "lab-swatch" });
  element.style.color = color;
  return element;
}

/** Wraps `render` so that it runs only when its argument, as JSON, has changed. */
export function whenChanged<Value>(render: (value: Value) => void): (value: Value) => void {
  let shown: string | undefined;
  return (value) => {
    const text = JSON.stringify(value);
    if (text !== shown) render(value);
    shown = text;
  };
}

/** A section under a heading that folds it away. */
export function foldable(lab: Lab, fold: Fold, title: string | Node, body: Section, ...actions: Node[]): Section {
  const opener = h("button", { type: "button", class: "lab-opener" }, icon(chevronIcon), title);
  opener.addEventListener("click", () => {
    const { folded } = lab.setup;
    lab.update({ folded: folded.includes(fold) ? folded.filter((each) => each !== fold) : [...folded, fold] });
  });
  return {
    element: h("div", { class: "lab-fold" }, heading(opener, ...actions), body.element),
    refresh(progress) {
      const isOpen = !lab.setup.folded.includes(fold);
      opener.setAttribute("aria-expanded", String(isOpen));
      body.element.hidden = !isOpen;
      if (isOpen) body.refresh(progress);
    },
  };
}

export type Options = [value: string, label: string, group?: string][];

export function menu(label: string, change: (value: string) => void): Control<{ options: Options; value: string }> {
  const select = h("select", { class: "lab-menu", "aria-label": label, title: label });
  select.addEventListener("change", () => change(select.value));
  const list = whenChanged((options: Options) => {
    select.replaceChildren();
    for (const [value, text, label] of options) {
      const last = select.lastElementChild;
      const group =
        label && (last?.getAttribute("label") === label ? last : select.appendChild(h("optgroup", { label })));
      (group || select).append(h("option", { value }, text));
    }
  });
  return {
    element: select,
    show({ options, value }) {
      list(options);
      if (select.value !== value) select.value = value;
    },
  };
}

export type Pairs = [label: string, value: string][];

/** Labels with their values below them. */
export function readouts(): Control<Pairs> {
  const element = h("dl", { class: "lab-fields lab-readings" });
  const show = whenChanged((pairs: Pairs) => {
    element.replaceChildren(...pairs.map(([label, value]) => h("div", {}, h("dt", {}, label), h("dd", {}, value))));
  });
  return { element, show };
}

/** Its first column heads the rows, and `extra` may put a control at the end of that. */
export function tableOf(columns: Table, extra?: (row: number) => Node): HTMLElement {
  const scales = columns.map(({ cells }) => largest([Array.from(cells, Number)]));
  const head = columns.map(({ label, unit }) =>
    h("th", { scope: "col" }, label, h("small", {}, apart(unit ?? "\u00a0"))),
  );
  const rows = Array.from({ length: rowCount(columns) }, (_, row) => {
    const cells = columns.map(({ cells }, column) => {
      const cell = cells[row];
      if (column === 0) return h("th", { scope: "row" }, String(cell), ...(extra ? [extra(row)] : []));
      return h("td", {}, typeof cell === "string" ? cell : reading(cell, scales[column]));
    });
    return h("tr", {}, ...cells);
  });
  return h("table", { class: "lab-table" }, h("thead", {}, h("tr", {}, ...head)), h("tbody", {}, ...rows));
}

/** A table that scrolls both ways. */
export function tableView(label: string, extra?: (row: number) => Node): Control<Table> {
  const rest = remark();
  const scroller = h("div", { class: "lab-scroller", role: "group", tabindex: 0, "aria-label": label });
  const render = whenChanged((columns: Table) => scroller.replaceChildren(tableOf(columns, extra)));
  return {
    element: h("div", {}, scroller, rest),
    show(columns) {
      render(columns.map((column) => ({ ...column, cells: Array.from(column.cells).slice(0, ROWS_SHOWN) })));
      setText(
        rest,
        rowCount(columns) > ROWS_SHOWN
          ? t("These are the first {count} rows. Copy and CSV give all.", { count: ROWS_SHOWN })
          : "",
      );
    },
  };
}
