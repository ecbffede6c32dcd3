// The open file's controls and status.

import { fill, setText } from "pehra-common/dom";
import type { Table } from "../csv/table.js";
import { byId, onClick, showError } from "../dom.js";
import { messageOf } from "../format.js";
import { strings } from "../language.js";
import { showCharts } from "./chart.js";
import type { Sheet } from "./sheet.js";
import { showTable } from "./table-view.js";

const section = byId("sheet", HTMLElement);
const columnChoice = byId("column", HTMLSelectElement);
const bar = byId("sheet-progress", HTMLProgressElement);
let listed: Table | undefined;

export function listenToSheet(sheet: Sheet): void {
  const toggle = (act: () => unknown, nextId: string) => () => {
    act();
    showSheet(sheet);
    // The pressed button is now hidden, which would drop the keyboard's focus.
    byId(nextId, HTMLElement).focus({ preventScroll: true });
  };
  onClick(
    "stop",
    toggle(() => sheet.run?.stop(), "resume"),
  );
  onClick(
    "resume",
    toggle(() => sheet.run?.start(), "stop"),
  );
  onClick(
    "again",
    toggle(() => sheet.judge(), "stop"),
  );
  onClick(
    "close-sheet",
    toggle(() => sheet.close(), "choose-table"),
  );
  onClick("save", () => sheet.save());
  columnChoice.addEventListener("change", () => {
    if (sheet.file) sheet.open(sheet.file, columnChoice.value);
  });
}

export function scrollToSheet(): void {
  section.scrollIntoView({ block: "start" });
}

export function showSheet(sheet: Sheet): void {
  const { file, table, run } = sheet;
  const isBusy = file !== undefined && (!table || run?.isGoing === true);
  const isStopped = run !== undefined && !run.isGoing && !run.isFinished;
  const visible = {
    "open-sheet": file,
    "sheet-progress": isBusy,
    stop: run?.isGoing,
    resume: isStopped,
    again: sheet.isOutdated,
    save: run && !run.isGoing,
    "sheet-results": run,
  };
  for (const [id, shown] of Object.entries(visible)) byId(id, HTMLElement).hidden = !shown;
  // A screen reader waits for the end, and so does not read out every batch.
  byId("sheet-status", HTMLElement).ariaBusy = String(isBusy);
  setText(byId("sheet-status", HTMLElement), statusOf(sheet));
  setText(byId("sheet-name", HTMLElement), file?.name ?? "");
  showError(byId("sheet-error", HTMLElement), errorOf(sheet));
  if (run) bar.value = run.judged / run.table.rows.length;
  else bar.removeAttribute("value");

  if (table || !file) listColumns(table);
  if (run) showCharts(run);
  showTable(run);
}

function statusOf({ file, table, run }: Sheet): string {
  if (!table) return file ? strings().reading : "";
  const rows = table.rows.length;
  if (rows === 0) return table.problem ? "" : strings().finished(0);
  if (!run) return strings().waitingForModel;
  if (run.isGoing) return strings().judging(run.judged, rows);
  return run.isFinished ? strings().finished(rows) : strings().stopped(run.judged, rows);
}

function errorOf({ table, run }: Sheet): string {
  const problem = table?.problem ? strings().problem(table.problem) : "";
  return run?.error ? `${problem} ${messageOf(run.error)}`.trim() : problem;
}

function listColumns(table: Table | undefined): void {
  const { columns = [], textColumn = -1 } = table ?? {};
  byId("column-choice", HTMLElement).hidden = columns.length === 0;
  if (table !== listed) {
    const prompt = Object.assign(new Option(), { disabled: true });
    const options = columns.map((name) => Object.assign(new Option(name, name), { hidden: !name }));
    fill(columnChoice, prompt, ...options);
    columnChoice.selectedIndex = textColumn + 1;
    listed = table;
  }
  const [prompt] = columnChoice.options;
  if (prompt) setText(prompt, strings().chooseColumn);
}
