import Papa from "papaparse";
import { el } from "../../shared/dom.js";

/** What a spreadsheet would run, also after spaces or in full-width forms. It gets `'` in front. */
const FORMULA = /^(\s*[=+\-@＝＋－＠]|[\t\r\n])/;
/** Without it, Excel reads Hindi as Latin-1. */
const BYTE_ORDER_MARK = "\ufeff";

export function download(name: string, type: string, contents: string): void {
  const href = URL.createObjectURL(new Blob([contents], { type }));
  el("a", { href, download: name }).click();
  // The browser may still be asking where to save.
  setTimeout(() => URL.revokeObjectURL(href), 60_000);
}

export function downloadCsv(name: string, rows: Record<string, string>[]): void {
  // Always quoted, or a spreadsheet set to split at semicolons would start a cell inside a post.
  const table = Papa.unparse(rows, { quotes: true, escapeFormulae: FORMULA });
  download(name, "text/csv", `${BYTE_ORDER_MARK}${table}\r\n`);
}
