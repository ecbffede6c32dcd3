// Finding the header below any title, and a column in the header.
import { TableError } from "./problem.js";
import { heightOf, isBlank, NO_DELIMITER, type Row, splitRows } from "./rows.js";

/** The later one wins a tie. */
const DELIMITERS = ["|", ";", ",", "\t"];
const MOST_TITLE_ROWS = 20;
const MOST_LINES_TO_HEADER = 1000;

export interface Header {
  columns: string[];
  delimiter: string;
  /** The number of the line below it. */
  bodyLine: number;
}

type TopRow = Row & { delimiter: string };

/** The row that names the `wanted` column, or else the likeliest, for an error to list. */
export function findHeader(lines: string[], wanted: string): Header {
  const above: TopRow[] = [];
  for (const row of topRows(lines.slice(0, MOST_LINES_TO_HEADER), wanted)) {
    if (row.cells.some((cell) => sameName(cell, wanted))) {
      // Right below a full row, this is data that happens to hold the word.
      const previous = above.at(-1);
      if (previous?.line === row.line - 1 && filled(previous) >= Math.max(filled(row), 2)) break;
      return toHeader(row);
    }
    if (above.push(row) > MOST_TITLE_ROWS) break;
  }
  const likeliest = above.find((row) => filled(row) > 1) ?? above[0];
  if (!likeliest) throw new TableError({ kind: "empty" });
  return toHeader(likeliest);
}

/** The one column called `name`. An exact match wins over one in another case. */
export function findColumn(columns: string[], name: string): number {
  const exact = columns.filter((column) => column === name);
  const [only, ...others] =
    exact.length === 1 ? exact : columns.filter((column) => sameName(column, name));
  if (only !== undefined && others.length === 0) return columns.indexOf(only);
  const kind = only === undefined ? "no-column" : "several-columns";
  throw new TableError({ kind, name, columns });
}

export function sameName(one: string, other: string): boolean {
  return one.trim().toLowerCase() === other.trim().toLowerCase();
}

/** A title need not have the table's delimiter, so each row is split by its own. */
function* topRows(lines: string[], wanted: string): Generator<TopRow> {
  let below = 1;
  for (const [index, text] of lines.entries()) {
    if (index + 1 < below || isBlank(text)) continue;
    const delimiter = guessDelimiter(text, wanted);
    const rows: Row[] = [];
    splitRows(lines, { from: index + 1, delimiter, most: 1 }, (row) => rows.push(row));
    const [row] = rows;
    if (!row) return;
    below = row.line + heightOf(row);
    yield { ...row, delimiter };
  }
}

/** The delimiter that sets the wanted name apart, or else the commonest one outside quotes. */
function guessDelimiter(line: string, wanted: string): string {
  const unquoted = line.replace(/"[^"]*"?/g, "");
  const isolates = (delimiter: string): number =>
    Number(line.split(delimiter).some((name) => sameName(name.replaceAll('"', ""), wanted)));
  const uses = (delimiter: string): number => unquoted.split(delimiter).length - 1;
  const present = DELIMITERS.filter((delimiter) => uses(delimiter) > 0);
  present.sort((one, other) => isolates(one) - isolates(other) || uses(one) - uses(other));
  return present.at(-1) ?? NO_DELIMITER;
}

function filled({ cells }: Row): number {
  return cells.filter((cell) => !isBlank(cell)).length;
}

function toHeader(row: TopRow): Header {
  const columns = row.cells.map((name) => name.trim());
  return { columns, delimiter: row.delimiter, bodyLine: row.line + heightOf(row) };
}
