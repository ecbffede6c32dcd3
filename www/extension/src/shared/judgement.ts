import type { Result, Verdict } from "pehra";

/** What decided a post's fate. `nothing` means that the model failed and no rule applied. */
export type Judgement =
  | { by: "model"; result: Result }
  | { by: "correction"; abusive: boolean }
  | { by: "block-word"; word: string }
  | { by: "nothing" };

export function verdictOf(judgement: Judgement): Verdict | "unchecked" {
  switch (judgement.by) {
    case "model":
      return judgement.result.verdict;
    case "correction":
      return judgement.abusive ? "flagged" : "clear";
    case "block-word":
      return "flagged";
    case "nothing":
      return "unchecked";
  }
}
