// Reads a CSV or TSV file of posts as `pehra classify` does.
import { findColumn, findHeader, type Header } from "./header.js";
import { readLines } from "./lines.js";
import { type Problem, TableError } from "./problem.js";
import { isBlank, type Row, splitRows } from "./rows.js";

export interface Table {
  columns: string[];
  /** The index of the posts' column, or -1 when it was not found. */
  textColumn: number;
  rows: Row[];
  /** After a broken row there is no telling where the next starts, so `rows` ends above it. */
  problem?: Problem;
}

export function readTable(bytes: Uint8Array, textColumn = "text"): Table {
  const table: Table = { columns: [], textColumn: -1, rows: [] };
  try {
    const lines = readLines(bytes);
    const header = findHeader(lines, textColumn);
    table.columns = header.columns;
    table.textColumn = findColumn(header.columns, textColumn);
    readBody(lines, header, table.rows);
  } catch (error) {
    if (!(error instanceof TableError)) throw error;
    table.problem = error.problem;
  }
  return withWipedReported(table);
}

export function postOf({ textColumn }: Table, { cells }: Row): string {
  return cells[textColumn] ?? "";
}

function readBody(lines: string[], { columns, delimiter, bodyLine }: Header, rows: Row[]): void {
  const width = columns.length;
  const namedWidth = columns.findLastIndex((name) => name !== "") + 1;
  splitRows(lines, { from: bodyLine, delimiter }, ({ line, cells }) => {
    // Alone in its row, `""` is an empty post and keeps its place.
    if (width > 1 ? cells.every(isBlank) : isBlank(lines[line - 1] ?? "")) return;
    if (cells.length < namedWidth || cells.length > width) {
      throw new TableError({ kind: "wrong-width", line, cells: cells.length, width });
    }
    rows.push({ line, cells: columns.map((_, column) => cells[column] ?? "") });
  });
}

/** Such posts would all be judged clear, which would be a lie. */
function withWipedReported(table: Table): Table {
  const wiped = table.rows.filter((row) => isWiped(postOf(table, row)));
  const [first] = wiped;
  if (!first) return table;
  if (wiped.length * 2 > table.rows.length) {
    return { ...table, rows: [], problem: { kind: "wiped" } };
  }
  return { problem: { kind: "partly-wiped", line: first.line, posts: wiped.length }, ...table };
}

/** Excel's plain "CSV" writes a question mark for each letter that its code page lacks. */
function isWiped(post: string): boolean {
  return /^\p{ASCII}*$/u.test(post) && post.replaceAll("?", "").length * 2 < post.length;
}
