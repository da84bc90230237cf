// Copying and downloading tables.

import { inEnglish, t } from "../language";
import type { Sandbox } from "../sandbox";
import { button, type Control, toggle } from "../ui/controls";
import { h } from "../ui/dom";
import { copyText, download } from "../ui/output";
import { recallJson, remember } from "../ui/storage";
import type { Lab } from "./lab";
import { rowCount, type Table, toCsv, toTabbed } from "./table";

/** Excel reads a CSV file as UTF-8 only if it starts with this. LibreOffice may show it, so plain ASCII goes without. */
const BYTE_ORDER_MARK = "\ufeff";

/** It suits the reader's spreadsheet, not the author's, so it stays in the browser and out of links. */
const DECIMAL_COMMA = "carom.lab.decimalComma";
let decimalComma: boolean | undefined;

function usesDecimalComma(): boolean {
  decimalComma ??= Boolean(recallJson(DECIMAL_COMMA) ?? (1.5).toLocaleString().includes(","));
  return decimalComma;
}

export function decimalCommaToggle(): Control<void> {
  const { element, show } = toggle(t("Export with a decimal comma (1,5)"), (on) => {
    decimalComma = on;
    remember(DECIMAL_COMMA, JSON.stringify(on));
  });
  return { element, show: () => show(usesDecimalComma()) };
}

/** A file may be read by a program, so it is in English, and so is its name. */
export function saveTable(sandbox: Sandbox, what: () => string, make: () => Table): void {
  const csv = `${toCsv(inEnglish(make), usesDecimalComma())}\n`;
  const text = /\P{ASCII}/u.test(csv) ? BYTE_ORDER_MARK + csv : csv;
  const extension = `${inEnglish(what).replace(/^the /, "").replace(" ", "-")}.csv`;
  download(sandbox.status.name, new Blob([text], { type: "text/csv" }), extension);
}

/** Copy and CSV buttons for the table that `make` returns. `what` names it, as in "the trials". */
export function exportButtons({ sandbox }: Lab, what: () => string, make: () => Table): HTMLElement {
  const save = (): void => saveTable(sandbox, what, make);

  async function copy(): Promise<void> {
    const table = make();
    if (await copyText(toTabbed(table, usesDecimalComma()))) {
      sandbox.toast.show(
        t("Copied {count, plural, one {# row} other {# rows}}. Paste into a spreadsheet.", { count: rowCount(table) }),
      );
    } else {
      sandbox.toast.show(t("The browser does not allow copying here."), { label: t("Download CSV"), run: save });
    }
  }

  const named = (element: HTMLElement, name: string): HTMLElement => {
    element.title = name;
    element.setAttribute("aria-label", name);
    return element;
  };
  return h(
    "span",
    { class: "lab-actions" },
    named(button({ label: t("Copy"), run: copy }), t("Copy {table}", { table: what() })),
    named(button({ label: "CSV", run: save }), t("Download {table} as CSV", { table: what() })),
  );
}
