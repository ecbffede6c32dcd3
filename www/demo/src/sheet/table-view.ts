// The sortable table. It draws one page of rows, whatever the file's size.
import { el, fill, setText } from "pehra-common/dom";
import { byId, onClick } from "../dom.js";
import { count } from "../format.js";
import { strings } from "../language.js";
import { type Column, columnsOf } from "./columns.js";
import type { Run } from "./run.js";

const ROWS_PER_PAGE = 25;

interface View {
  run: Run;
  /** The indices of the rows judged so far, as sorted. */
  order: number[];
  /** Each row's key in the sorted column. */
  keys: (number | string)[];
  column: number;
  descending: boolean;
  page: number;
  /** The language that the headings were drawn in. */
  language?: string;
  drawn?: string;
}

const head = byId("table-head", HTMLElement);
const previous = onClick("previous-page", () => turn(-1));
const next = onClick("next-page", () => turn(1));
let view: View | undefined;

export function showTable(run: Run | undefined): void {
  if (view?.run !== run) {
    view = run && { run, order: [], keys: [], column: 0, descending: false, page: 0 };
    fill(byId("table-body", HTMLElement));
  }
  if (view) draw(view);
}

function draw(view: View): void {
  const columns = columnsOf(view.run);
  // Drawn only when they change, so that a heading keeps the keyboard's focus.
  if (view.language !== strings().code) {
    Object.assign(view, { language: strings().code, order: [], keys: [] });
    fill(head, ...columns.map((column, index) => heading(column, () => sortBy(view, index))));
  }
  for (const [index, cell] of [...head.children].entries()) {
    const direction = view.descending ? "descending" : "ascending";
    cell.ariaSort = index === view.column ? direction : null;
  }
  sortNewRows(view, columns[view.column] as Column);
  drawPage(view, columns);
}

function heading({ name, model, kind }: Column, sort: () => void): HTMLElement {
  const button = el("button", { type: "button" }, !!model && el("small", {}, model), name);
  button.addEventListener("click", sort);
  return el("th", { scope: "col", class: kind }, button);
}

function sortBy(view: View, column: number): void {
  // The worst posts are the ones to see first.
  const startsHigh = column > 1;
  const descending = column === view.column ? !view.descending : startsHigh;
  draw(Object.assign(view, { column, descending, page: 0, order: [], keys: [] }));
}

/** The sort is stable and merges runs, so adding rows to sorted ones costs little. */
function sortNewRows({ run, order, keys, descending }: View, { key }: Column): void {
  if (order.length === run.judged) return;
  for (let row = order.length; row < run.judged; row++) {
    order.push(row);
    keys.push(key(row));
  }
  const sign = descending ? -1 : 1;
  order.sort((row, other) => {
    const [one, two] = [keys[row] ?? 0, keys[other] ?? 0];
    return one === two ? 0 : sign * (one < two ? -1 : 1);
  });
}

function drawPage(view: View, columns: Column[]): void {
  const first = view.page * ROWS_PER_PAGE;
  const rows = view.order.slice(first, first + ROWS_PER_PAGE);
  const last = first + rows.length;
  const range = `${count(Math.min(first + 1, last))}–${count(last)}`;
  setText(byId("page-range", HTMLElement), strings().of(range, count(view.order.length)));
  previous.disabled = first === 0;
  next.disabled = last === view.order.length;

  // Redrawing the same rows would drop what the reader has selected in them.
  const drawing = `${view.language} ${rows}`;
  if (view.drawn === drawing) return;
  view.drawn = drawing;
  const cells = (row: number) =>
    columns.map(({ kind, cell }) => el("td", { class: kind }, cell(row)));
  fill(byId("table-body", HTMLElement), ...rows.map((row) => el("tr", {}, ...cells(row))));
}

function turn(pages: number): void {
  if (!view) return;
  view.page += pages;
  draw(view);
}
