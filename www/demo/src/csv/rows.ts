// Lines as rows of cells.
import { CsvError, parse } from "csv-parse/browser/esm/sync";
import { TableError } from "./problem.js";

export interface Row {
  /** Where the row starts, counting from 1 as an editor does. */
  line: number;
  cells: string[];
}

/** For a table of one column, whose commas are only commas. No line holds it. */
export const NO_DELIMITER = "\0";

export function isBlank(text: string): boolean {
  return text.trim() === "";
}

/** How many lines a row covers. */
export function heightOf({ cells }: Row): number {
  return cells.reduce((height, cell) => height + cell.split("\n").length - 1, 1);
}

/** Calls `take` with each row from the line numbered `from`, or with the first `most` of them. */
export function splitRows(
  lines: string[],
  { from, delimiter, most }: { from: number; delimiter: string; most?: number },
  take: (row: Row) => void,
): void {
  const text = lines.slice(from - 1).join("\n");
  let line = from;
  const onRecord = (cells: string[]): null => {
    const row = { line, cells };
    const height = heightOf(row);
    if (height > 1 && !quotesItsBreaks(cells, lines.slice(line - 1, line - 1 + height))) {
      throw new TableError({ kind: "open-quote", line });
    }
    take(row);
    line += height;
    return null;
  };
  try {
    parse(text, {
      delimiter,
      record_delimiter: "\n",
      // People who type CSV put a space before a quoted cell. Otherwise spaces are a post's own.
      ltrim: delimiter !== "\t" && text.includes(`${delimiter} "`),
      // A post may begin with a quotation, as in `"No" she said`.
      relax_quotes: true,
      relax_column_count: true,
      to: most,
      on_record: onRecord,
    });
  } catch (error) {
    throw error instanceof CsvError ? new TableError({ kind: "open-quote", line }) : error;
  }
}

/** With relaxed quotes, one stray quote would merge two posts into a row of the right width. */
function quotesItsBreaks(cells: string[], lines: string[]): boolean {
  const written = lines.join("\n");
  return cells.every(
    (cell) => !cell.includes("\n") || written.includes(`"${cell.replaceAll('"', '""')}"`),
  );
}
