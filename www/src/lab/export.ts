// Copying and downloading tables.

import { download } from "../share/capture";
import { button, type Control, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import type { Lab } from "./lab";
import { recall, remember } from "./storage";
import { rowCount, type Table, toCsv, toTabbed } from "./table";

/** Excel reads a CSV file as UTF-8 only if it starts with this. LibreOffice may show it, so plain ASCII goes without. */
const BYTE_ORDER_MARK = "\ufeff";

/** It suits the reader's spreadsheet, not the author's, so it stays in the browser and out of links. */
let decimalComma: boolean | undefined;

function usesDecimalComma(): boolean {
  decimalComma ??= Boolean(recall("decimalComma") ?? (1.5).toLocaleString().includes(","));
  return decimalComma;
}

export function decimalCommaToggle(): Control<void> {
  const { element, show } = toggle("Export with a decimal comma (1,5)", (on) => {
    decimalComma = on;
    remember("decimalComma", on);
  });
  return { element, show: () => show(usesDecimalComma()) };
}

/** Copy and CSV buttons for the table that `make` returns. `what` names it, as in "the trials". */
export function exportButtons({ sandbox }: Lab, what: string, make: () => Table): HTMLElement {
  async function copy(): Promise<void> {
    const table = make();
    try {
      await navigator.clipboard.writeText(toTabbed(table, usesDecimalComma()));
      const rows = rowCount(table);
      sandbox.toast.show(
        `Copied ${rows.toLocaleString("en")} ${rows === 1 ? "row" : "rows"}. Paste into a spreadsheet.`,
      );
    } catch {
      sandbox.toast.show("The browser does not allow copying here.", { label: "Download CSV", run: save });
    }
  }

  function save(): void {
    const csv = `${toCsv(make(), usesDecimalComma())}\n`;
    const text = /\P{ASCII}/u.test(csv) ? BYTE_ORDER_MARK + csv : csv;
    download(sandbox, new Blob([text], { type: "text/csv" }), `${what.replace(/^the /, "").replace(" ", "-")}.csv`);
  }

  const named = (element: HTMLElement, name: string): HTMLElement => {
    element.title = name;
    element.setAttribute("aria-label", name);
    return element;
  };
  return h(
    "span",
    { class: "lab-actions" },
    named(button({ label: "Copy", run: copy }), `Copy ${what}`),
    named(button({ label: "CSV", run: save }), `Download ${what} as CSV`),
  );
}
