// What holds for any post, tried on seeded jumbles of abuse and awkward characters.
import assert from "node:assert/strict";
import { test } from "node:test";
import { load } from "pehra";
import { modelPath, SHIPPED_MODELS } from "./support/paths.js";
import { ABUSIVE, FRAGMENTS, ORDINARY } from "./support/posts.js";
import { RELEASED_MODELS, RELEASED_POSTS } from "./support/released.js";

const WORDS = [ABUSIVE, ORDINARY, ...FRAGMENTS, ...RELEASED_POSTS].flatMap((post) =>
  post.split(" "),
);
/** Lone surrogates, and what normalising drops, merges or lengthens. */
const AWKWARD = [
  ...["\ud83d", "\ude21", "\ude21\ud83d", "😡", "👩‍👩‍👧", "𝐤𝐮𝐭𝐭𝐚", "\ufffd", "\ufeff", "\0"],
  ...[
    "\u200d",
    "\u200b",
    "\u202e",
    "\u093c",
    "\u094d",
    "\u095b",
    "e\u0301",
    "İ",
    "ﬁ",
    "ｓ",
    "\r\n",
  ],
];

let seed = 1;
/** The Park–Miller generator. */
function below(limit: number): number {
  seed = (seed * 48271) % (2 ** 31 - 1);
  return seed % limit;
}
const pick = (choices: string[]): string => choices[below(choices.length)] as string;

function randomWord(): string {
  const word = pick(WORDS);
  if (below(3) > 0) return word;
  const at = below(word.length + 1);
  return word.slice(0, at) + pick(AWKWARD) + word.slice(at);
}

const POSTS = Array.from({ length: 100 }, () =>
  Array.from({ length: below(10) }, randomWord).join(" "),
);
const MODELS = [
  ...SHIPPED_MODELS.map((name) => ({ name, path: modelPath(name), isShipped: true })),
  ...RELEASED_MODELS.map(({ name, path }) => ({ name, path, isShipped: false })),
];

for (const { name, path, isShipped } of MODELS) {
  test(`${name}: spans slice the original, and a batch equals one by one`, async (context) => {
    const pehra = await load({ model: path });
    context.after(() => pehra.dispose());
    const batch = await pehra.classify(POSTS);
    let spansPastSurrogate = 0;
    for (const [row, post] of POSTS.entries()) {
      const shown = JSON.stringify(post);
      const result = await pehra.classify(post);
      assert.deepEqual(result, batch[row], shown);
      // Replaced before slicing, so that a span which splits a pair fails.
      const wellFormed = post.replace(/\p{Surrogate}/gu, "\ufffd");
      let previousEnd = 0;
      for (const { start, end, text } of result.spans) {
        assert.ok(previousEnd <= start && start < end && end <= post.length, shown);
        assert.equal(text, wellFormed.slice(start, end), shown);
        if (/\p{Surrogate}/u.test(post.slice(0, end))) spansPastSurrogate += 1;
        previousEnd = end;
      }
    }
    if (isShipped) assert.notEqual(spansPastSurrogate, 0, "the posts exercise lone surrogates");
  });
}
