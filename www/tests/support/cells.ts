import Papa from "papaparse";

/** A CSV file's rows. Scores are cut to one decimal, as wasm and native differ in the last ones. */
export function cellsOf(csv: string): string[][] {
  const { data } = Papa.parse<string[]>(csv, { delimiter: ",", skipEmptyLines: true });
  return data.map((row) => row.map((cell) => cell.replace(/^([01]\.\d)\d{3}$/, "$1")));
}
