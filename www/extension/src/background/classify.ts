import type { Pehra, Result } from "pehra";
import QuickLRU from "quick-lru";
import type { Settings } from "../shared/settings.js";
import { currentModel } from "./model.js";

/** Above the 10,000 that YouTube and Reddit allow a comment. An endless post would hold up every tab. */
const MAX_CHARACTERS = 12_000;

/** Spares the model when a correction or a setting makes every tab ask again. */
const results = new QuickLRU<string, Result>({ maxSize: 500 });
let resultsFrom: Pehra | undefined;

/** Null when the model fails. */
export async function classify(text: string, settings: Settings): Promise<Result | null> {
  const model = await currentModel();
  if (!model) return null;
  if (model !== resultsFrom) results.clear();
  resultsFrom = model;

  const { sensitivity, scope } = settings;
  const post = shortened(text);
  const key = `${sensitivity} ${scope} ${post}`;
  try {
    const only = scope === "misogyny" ? scope : undefined;
    const result = results.get(key) ?? (await model.classify(post, { sensitivity, only }));
    results.set(key, result);
    return result;
  } catch (error) {
    console.error(error);
    return null;
  }
}

function shortened(text: string): string {
  if (text.length <= MAX_CHARACTERS) return text;
  return `${text.slice(0, MAX_CHARACTERS / 2)}\n${text.slice(-MAX_CHARACTERS / 2)}`;
}
