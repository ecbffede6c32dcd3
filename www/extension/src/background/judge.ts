// A correction outranks the block list, which outranks the model.
import { database } from "../shared/database.js";
import type { Judgement } from "../shared/judgement.js";
import type { Appearance } from "../shared/messages.js";
import { readSettings, type Settings } from "../shared/settings.js";
import { classify } from "./classify.js";
import { showHealth } from "./icon.js";
import { WordList } from "./word-list.js";

interface Rules {
  settings: Settings;
  corrections: Map<string, boolean>;
  allowed: WordList;
  blocked: WordList;
}

let rules: Promise<Rules> | undefined;

export function forgetRules(): void {
  rules = undefined;
}

async function readRules(): Promise<Rules> {
  // A damaged database loses the corrections, and must not take the model with it.
  const stored = database()
    .then((store) => store.getAll("corrections"))
    .catch(() => []);
  const [settings, corrections] = await Promise.all([readSettings(), stored]);
  return {
    settings,
    corrections: new Map(corrections.map(({ text, abusive }) => [text, abusive])),
    allowed: new WordList(settings.allowWords),
    blocked: new WordList(settings.blockWords),
  };
}

export async function judge(
  texts: string[],
): Promise<{ judgements: Judgement[]; appearance: Appearance }> {
  rules ??= readRules();
  const current = await rules;
  const judgements: Judgement[] = [];
  for (const text of texts) judgements.push(await judgeOne(text, current));
  const { mode, language, hoverButton } = current.settings;
  return { judgements, appearance: { mode, language, hoverButton } };
}

async function judgeOne(text: string, rules: Rules): Promise<Judgement> {
  const abusive = rules.corrections.get(text);
  if (abusive !== undefined) return { by: "correction", abusive };
  const word = rules.blocked.firstIn(text);
  if (word) return { by: "block-word", word };
  // An allowed word is skipped, not a pardon: otherwise an attacker would add it to every post.
  const result = await classify(rules.allowed.removeFrom(text), rules.settings);
  void showHealth(result !== null);
  return result ? { by: "model", result } : { by: "nothing" };
}
