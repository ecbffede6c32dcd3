// What each column of the table shows, and what it sorts by.
import type { Result } from "pehra";
import { el } from "pehra-common/dom";
import type { ModelResults } from "../csv/results.js";
import type { Row } from "../csv/rows.js";
import { postOf } from "../csv/table.js";
import { percent } from "../format.js";
import { strings, term } from "../language.js";
import { markSpans } from "../marks.js";
import type { Run } from "./run.js";
import { toneOf } from "./tone.js";

/** `row` is an index among the rows judged so far. */
export interface Column {
  name: string;
  /** Set when several models stand side by side. */
  model?: string;
  kind: "line" | "post" | "words" | "number";
  cell(row: number): Node | string;
  key(row: number): number | string;
}

/** The download has the whole post. */
const LONGEST_SHOWN = 1000;

export function columnsOf({ table, byModel }: Run): Column[] {
  const rowAt = (row: number): Row => table.rows[row] as Row;
  const post = (row: number): string => postOf(table, rowAt(row));
  const line = (row: number): number => rowAt(row).line;
  return [
    { name: strings().line, kind: "line", cell: (row) => String(line(row)), key: line },
    {
      name: strings().post,
      kind: "post",
      cell: (row) => excerpt(post(row), byModel[0]?.results[row]),
      key: (row) => post(row).trimStart().toLowerCase(),
    },
    ...byModel.flatMap((model) => {
      const columns = resultColumns(model);
      if (byModel.length === 1) return columns;
      // Side by side there is room for what all models have. The download has the rest.
      return columns.slice(0, 2).map((column) => ({ ...column, model: model.info.name }));
    }),
  ];
}

function resultColumns({ info, results }: ModelResults): Column[] {
  const at = (row: number): Result => results[row] as Result;
  const label: Column = {
    name: strings().label,
    kind: "words",
    cell(row) {
      const { label } = at(row);
      const name = label === null ? strings().headlines.unsupported : term(label);
      return el("span", { class: "tag", "data-tone": toneOf(label, info) }, name);
    },
    key: (row) => info.labels.indexOf(at(row).label ?? ""),
  };
  const score = (name: string, of: (result: Result) => number): Column => ({
    name: term(name),
    kind: "number",
    cell: (row) => (at(row).label === null ? "–" : percent(of(at(row)))),
    key: (row) => (at(row).label === null ? -1 : of(at(row))),
  });
  if (info.kind !== "ensemble") {
    const flaggedTogether = ({ scores }: Result): number =>
      info.flagged.reduce((sum, name) => sum + (scores[name] ?? 0), 0);
    return [label, score("abuse", flaggedTogether)];
  }
  const kinds = (row: number): string => at(row).categories.map(term).join(", ");
  return [
    label,
    ...info.scores.map((name) => score(name, ({ scores }) => scores[name] ?? 0)),
    { name: strings().categories, kind: "words", cell: kinds, key: kinds },
  ];
}

function excerpt(post: string, result: Result | undefined): HTMLElement {
  if (post.trim() === "") return el("span", { class: "note" }, strings().emptyPost);
  const shown = post.length > LONGEST_SHOWN ? `${post.slice(0, LONGEST_SHOWN)}…` : post;
  const spans = result?.spans.filter(({ end }) => end <= LONGEST_SHOWN) ?? [];
  return el("div", { dir: "auto" }, ...markSpans(shown, spans));
}
