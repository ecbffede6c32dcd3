// A tiny model of each kind that a release has saved, beside the native tool's results.
import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import type { Result } from "pehra";
import { required } from "./paths.js";

export interface ReleasedModel {
  /** Starts with the format's version, as in `1-svm.pehra`. */
  name: string;
  path: string;
  isPipeline: boolean;
  /** For `RELEASED_POSTS`. */
  results: Result[];
}

const FOLDER = required("tests/data/released", "restore it from git");

function linesOf(name: string): string[] {
  return readFileSync(join(FOLDER, name), "utf8").split("\n").slice(0, -1);
}

export const RELEASED_POSTS = linesOf("posts.txt");
export const RELEASED_MODELS: ReleasedModel[] = readdirSync(FOLDER)
  .filter((name) => name.endsWith(".pehra"))
  .map((name) => ({
    name,
    path: join(FOLDER, name),
    isPipeline: name.startsWith("3-"),
    results: linesOf(name.replace(/pehra$/, "jsonl")).map((line) => JSON.parse(line)),
  }));

/** One that only the full build opens. */
export function pipelineModel(): ReleasedModel {
  const model = RELEASED_MODELS.find(({ isPipeline }) => isPipeline);
  assert.ok(model, `${FOLDER} has no 3-*.pehra: restore it from git.`);
  return model;
}
