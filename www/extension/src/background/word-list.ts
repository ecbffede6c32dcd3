// `\b` and `\w` would split Indic words at their vowel signs.
const WORD_CHARACTER = String.raw`[\p{L}\p{M}\p{N}]`;
const STARTS_AS_WORD = /^[\p{L}\p{N}]/u;
const ENDS_AS_WORD = /[\p{L}\p{M}\p{N}]$/u;

/** Undoes fancy letters and invisible characters, the cheapest ways round a list. */
function fold(text: string): string {
  return text.normalize("NFKC").replace(/\p{Default_Ignorable_Code_Point}/gu, "");
}

function patternFor(entry: string): string[] {
  const folded = fold(entry).trim();
  const stem = folded.replace(/\*+$/, "");
  if (stem === "") return [];
  const literal = stem.replace(/[\\^$.*+?()[\]{}|/]/g, "\\$&").replace(/\s+/g, "\\s+");
  // An emoji has no word boundary to respect.
  const before = STARTS_AS_WORD.test(stem) ? `(?<!${WORD_CHARACTER})` : "";
  const after = ENDS_AS_WORD.test(stem) ? `(?!${WORD_CHARACTER})` : "";
  return [before + literal + (stem === folded ? after : `${WORD_CHARACTER}*`)];
}

/** Whole words and phrases, in any case. A final `*` matches any ending. */
export class WordList {
  readonly #pattern: RegExp | null;

  constructor(entries: string[]) {
    // Longest first, so that a phrase wins over the word that it starts with.
    const patterns = entries.toSorted((a, b) => b.length - a.length).flatMap(patternFor);
    this.#pattern = patterns.length > 0 ? new RegExp(patterns.join("|"), "giu") : null;
  }

  firstIn(text: string): string | undefined {
    return this.#pattern ? fold(text).match(this.#pattern)?.[0] : undefined;
  }

  removeFrom(text: string): string {
    return this.#pattern && this.firstIn(text) ? fold(text).replace(this.#pattern, " ") : text;
  }
}
