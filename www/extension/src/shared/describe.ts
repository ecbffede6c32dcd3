// A judgement in the reader's words.
import type { Result } from "pehra";
import { type Judgement, verdictOf } from "./judgement.js";
import type { Strings } from "./strings/index.js";

const MISOGYNY_LIKELY = 0.5;

/** A reader's own model has its own labels, which are shown as they are. */
export function term(key: string, strings: Strings): string {
  const terms: Record<string, string> = strings.terms;
  return Object.hasOwn(terms, key) ? (terms[key] as string) : key;
}

/** Severity and category, as in "Extreme abuse · Threat". */
export function headline(judgement: Judgement, strings: Strings, mostKinds?: number): string {
  if (judgement.by === "correction") {
    return judgement.abusive ? strings.hiddenByYou : strings.clearedByYou;
  }
  if (judgement.by === "block-word") return strings.blockedWord;
  if (judgement.by === "model" && judgement.result.verdict === "flagged") {
    const { result } = judgement;
    const keys = [result.label ?? "abuse", ...kindsOf(result).slice(0, mostKinds)];
    return keys.map((key) => term(key, strings)).join(" · ");
  }
  return strings.verdicts[verdictOf(judgement)];
}

function kindsOf({ categories, scores }: Result): string[] {
  if (categories.length > 0) return categories;
  return (scores.misogyny ?? 0) >= MISOGYNY_LIKELY && "abuse" in scores ? ["misogyny"] : [];
}
