/** Why a file, or the rest of it, cannot be read. It is data, so that the page can word it. */
export type Problem =
  | { kind: "empty" }
  | { kind: "too-large"; mostBytes: number }
  | { kind: "unreadable"; reason: string }
  | { kind: "not-text"; line: number }
  | { kind: "open-quote"; line: number }
  | { kind: "wrong-width"; line: number; cells: number; width: number }
  | { kind: "no-column" | "several-columns"; name: string; columns: string[] }
  | { kind: "wiped" }
  | { kind: "partly-wiped"; line: number; posts: number };

export class TableError extends Error {
  readonly problem: Problem;

  constructor(problem: Problem) {
    super(problem.kind);
    this.problem = problem;
  }
}
