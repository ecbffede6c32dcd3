// CSV that a spreadsheet opens as text.
import Papa from "papaparse";

/** What a spreadsheet would run, also after spaces or in full-width forms, unless it is a number. */
const FORMULA = /^(?![+-](\d+(\.\d*)?|\.\d+)(e[+-]?\d+)?$)(\s*[=+\-@＝＋－＠]|[\t\r\n])/i;
/** Without it, Excel reads Hindi as Latin-1. */
export const BYTE_ORDER_MARK = "\ufeff";

/** Records give a header too. A formula gets `'` in front. */
export function csvLines<Row extends string[] | Record<string, string>>(rows: Row[]): string {
  // Always quoted, or a spreadsheet set to split at semicolons would start a cell inside a post.
  return `${Papa.unparse(rows, { quotes: true, escapeFormulae: FORMULA })}\r\n`;
}
