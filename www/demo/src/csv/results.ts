// The download: the input's columns, then the result's, as `pehra classify --format csv` gives.
import type { ModelInfo, Result } from "pehra";
import { BYTE_ORDER_MARK, csvLines } from "pehra-common/csv";
import { sameName } from "./header.js";
import type { Table } from "./table.js";

export interface ModelResults {
  info: ModelInfo;
  /** One for each row, as far as judging has come. */
  results: Result[];
}

const ROWS_AT_ONCE = 2000;

/** The file in parts, between which the page can draw. */
export function* resultsCsv({ columns, rows }: Table, models: ModelResults[]): Generator<string> {
  const header = [...columns];
  for (const { info } of models) {
    const prefix = models.length > 1 ? `${info.name}_` : "";
    header.push(...resultColumns(info).map((name) => unique(prefix + name, header)));
  }
  yield BYTE_ORDER_MARK + csvLines([header]);

  for (let start = 0; start < rows.length; start += ROWS_AT_ONCE) {
    const part = rows
      .slice(start, start + ROWS_AT_ONCE)
      .map(({ cells }, offset) => [
        ...cells,
        ...models.flatMap(({ info, results }) => resultCells(info, results[start + offset])),
      ]);
    yield csvLines(part);
  }
}

function resultColumns({ scores, categories }: ModelInfo): string[] {
  const kinds = categories.length > 0 ? ["categories"] : [];
  return ["verdict", "label", ...scores.map((name) => `score_${name}`), ...kinds, "words"];
}

function resultCells(info: ModelInfo, result: Result | undefined): string[] {
  if (!result) return resultColumns(info).map(() => "");
  const scores = new Map(Object.entries(result.scores));
  return [
    result.verdict,
    result.label ?? "",
    ...info.scores.map((name) => scores.get(name)?.toFixed(4) ?? ""),
    ...(info.categories.length > 0 ? [result.categories.join(", ")] : []),
    result.spans.map(({ text }) => text).join(", "),
  ];
}

function unique(name: string, taken: string[]): string {
  return taken.some((column) => sameName(column, name)) ? unique(`pehra_${name}`, taken) : name;
}
