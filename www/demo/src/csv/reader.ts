// The page's end of the worker that reads a file.
import type { ReadReply, ReadRequest } from "./reader-thread.js";
import type { Row } from "./rows.js";
import type { Table } from "./table.js";

/** Gives a function that cancels the reading, after which `done` is never called. */
export function readInWorker(request: ReadRequest, done: (table: Table) => void): () => void {
  const worker = new Worker(new URL("./reader-thread.ts", import.meta.url), { type: "module" });
  const rows: Row[] = [];
  const cancel = (): void => {
    worker.onmessage = null;
    worker.terminate();
  };
  const finish = (table: Omit<Table, "rows">): void => {
    cancel();
    done({ ...table, rows });
  };
  worker.onmessage = ({ data }: MessageEvent<ReadReply>) => {
    if (data.kind === "rows") rows.push(...data.rows);
    else finish(data.table);
  };
  worker.onerror = ({ message }) => {
    const reason = message || "the reader did not start";
    finish({ columns: [], textColumn: -1, problem: { kind: "unreadable", reason } });
  };
  worker.postMessage(request);
  return cancel;
}
