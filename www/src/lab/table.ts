// Tables as text for spreadsheets. Numbers keep every digit.

import { bare } from "../language";
import { type Heading, withUnit } from "./quantities";

/** NaN leaves a cell empty. */
export type Cell = number | string;

export interface Column extends Heading {
  cells: ArrayLike<Cell>;
}

/** Columns of equal length. */
export type Table = Column[];

/** Text that a spreadsheet would take for a formula, or for a number or a date. */
const NOT_TEXT = /^\s*[=+\-@]|^[\t\r]|^[\d\s.,:/%()-]+(e[+-]?\d+)?$/i;

/** Signs in units, and how to write them so that they survive an import in any character set. */
const PLAIN_SIGNS: Record<string, string> = { "·": " ", "×": "", "²": "^2", "³": "^3", "°": "deg" };

export function rowCount(table: Table): number {
  return table[0]?.cells.length ?? 0;
}

/** A table with a row for each item. */
export function tabulate<Item>(items: Item[], columns: [Heading, (item: Item, index: number) => Cell][]): Table {
  return columns.map(([heading, cell]) => ({ ...heading, cells: items.map(cell) }));
}

/** Where commas are decimal, semicolons separate. Importers may split on either, so a cell with either is quoted. */
export function toCsv(table: Table, decimalComma = false): string {
  return write(table, decimalComma, decimalComma ? ";" : ",", /[",;\t\r\n]/);
}

/** What a spreadsheet takes from the clipboard. */
export function toTabbed(table: Table, decimalComma: boolean): string {
  return write(table, decimalComma, "\t", /["\t\r\n]/);
}

function write(table: Table, decimalComma: boolean, separator: string, needsQuotes: RegExp): string {
  function spell(cell: Cell): string {
    if (typeof cell === "string") return NOT_TEXT.test(bare(cell)) ? `'${bare(cell)}` : bare(cell);
    if (!Number.isFinite(cell)) return "";
    return decimalComma ? String(cell).replace(".", ",") : String(cell);
  }
  const quote = (text: string): string => (needsQuotes.test(text) ? `"${text.replaceAll('"', '""')}"` : text);
  const line = (cells: Cell[]): string => cells.map((cell) => quote(spell(cell))).join(separator);
  const header = table.map((column) => withUnit(column).replace(/[·×²³°]/g, (sign) => PLAIN_SIGNS[sign]));
  const rows = Array.from({ length: rowCount(table) }, (_, row) => line(table.map(({ cells }) => cells[row])));
  return [line(header), ...rows].join("\n");
}
