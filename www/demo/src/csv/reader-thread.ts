// The worker that reads one file, so that a large one never blocks the page.
import { messageOf } from "../format.js";
import type { Problem } from "./problem.js";
import type { Row } from "./rows.js";
import { readTable, type Table } from "./table.js";

export interface ReadRequest {
  file: File;
  textColumn?: string;
}

/** Rows come in parts, since receiving a message blocks for as long as it is large. */
export type ReadReply = { kind: "rows"; rows: Row[] } | { kind: "end"; table: Omit<Table, "rows"> };

/** The page keeps every cell in memory, for the download. */
const MOST_BYTES = 100e6;
const ROWS_AT_ONCE = 2000;

addEventListener("message", async ({ data }: MessageEvent<ReadRequest>) => {
  const { rows, ...table } = await read(data);
  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    postMessage({
      kind: "rows",
      rows: rows.slice(start, start + ROWS_AT_ONCE),
    } satisfies ReadReply);
  }
  postMessage({ kind: "end", table } satisfies ReadReply);
});

async function read({ file, textColumn }: ReadRequest): Promise<Table> {
  if (file.size > MOST_BYTES) return refused({ kind: "too-large", mostBytes: MOST_BYTES });
  try {
    return readTable(new Uint8Array(await file.arrayBuffer()), textColumn);
  } catch (error) {
    return refused({ kind: "unreadable", reason: messageOf(error) });
  }
}

function refused(problem: Problem): Table {
  return { columns: [], textColumn: -1, rows: [], problem };
}
