// The native command-line tool, as the oracle for wasm and the maker of test models.
import assert from "node:assert/strict";
import { execFileSync } from "node:child_process";
import { join } from "node:path";
import type { Result } from "pehra";
import { REPOSITORY, required } from "./paths.js";

const SCORE_TOLERANCE = 0.01;

function pehra(args: string[], input?: string): string {
  const binary = process.env.PEHRA_BIN ?? required("target/release/pehra", "run `make test`");
  return execFileSync(binary, args, { cwd: REPOSITORY, input, encoding: "utf8", stdio: "pipe" });
}

/** Span offsets in these results are code points. */
export function classifyNatively(model: string, posts: string[]): Result[] {
  const args = ["classify", "--input", "-", "--model", model, "--format", "jsonl"];
  const lines = pehra(args, posts.join("\n")).trimEnd().split("\n");
  assert.equal(lines.length, posts.length);
  return lines.map((line) => JSON.parse(line) as Result);
}

/** What `pehra classify --format csv` makes of a file. */
export function classifyFileNatively(model: string, file: string): string {
  return pehra(["classify", "--input", file, "--model", model, "--format", "csv"]);
}

export function assertMatchesNative(model: string, posts: string[], results: Result[]): void {
  const expected = classifyNatively(model, posts);
  const verdicts = new Set(expected.map(({ verdict }) => verdict));
  assert.ok(verdicts.has("flagged") && verdicts.has("clear"), "the posts exercise both verdicts");
  assertResultsMatch(results, expected);
}

export function assertResultsMatch(results: Result[], expected: Result[]): void {
  assert.equal(results.length, expected.length);
  expected.forEach((native, row) => {
    const wasm = results[row] as Result;
    assert.deepEqual([wasm.verdict, wasm.label], [native.verdict, native.label], `post ${row}`);
    assert.deepEqual(Object.keys(wasm.scores), Object.keys(native.scores), `post ${row}`);
    for (const [label, score] of Object.entries(native.scores)) {
      const gap = Math.abs((wasm.scores[label] as number) - score);
      assert.ok(gap <= SCORE_TOLERANCE, `post ${row}: "${label}" is ${gap} from native`);
    }
  });
}

export function trainSvm(csv: string, flag: string, out: string): void {
  train(csv, flag, ["--preset", "svm"], out);
}

/** Fine-tunes a tiny ALBERT and compresses it to 4 bits, giving the compressed file's path. */
export function makeAlbert(folder: string): string {
  const base = "tests/data/checkpoints/albert";
  const float = join(folder, "albert-float.pehra");
  const compressed = join(folder, "albert.pehra");
  const schedule = ["--epochs", "30", "--learning-rate", "0.002"];
  train(
    "tests/data/posts.csv",
    "abusive",
    ["--preset", "indicbert", "--base", base, ...schedule],
    float,
  );
  pehra(["compress", float, "--bits", "4", "--out", compressed]);
  return compressed;
}

function train(csv: string, flag: string, options: string[], out: string): void {
  const columns = ["--text", "text", "--label", "label"];
  pehra(["train", csv, ...columns, "--flag", flag, ...options, "--out", out]);
}
