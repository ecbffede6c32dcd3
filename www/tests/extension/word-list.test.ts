import assert from "node:assert/strict";
import { test } from "node:test";
import { WordList } from "../../extension/src/background/word-list.js";

const CASES: [entry: string, text: string, found: string | undefined][] = [
  ["chai", "Ek CHAI dena", "CHAI"],
  ["chai", "the chair", undefined],
  ["chai*", "the chairs", "chairs"],
  ["कम", "कमी है", undefined],
  ["कम", "बहुत कम।", "कम"],
  ["\u095bरा", "ज\u093cरा सुनो", "ज\u093cरा"],
  ["chai", "c\u200bh𝐚i", "chai"],
  ["ghar  jao", "ghar\njao", "ghar\njao"],
  ["🐍", "tum🐍ho", "🐍"],
  ["a.c", "abc", undefined],
  ["(c++", "in (c++ too", "(c++"],
  ["*", "anything", undefined],
];

test("a list matches whole words in any script, and reads no entry as a pattern", () => {
  for (const [entry, text, found] of CASES) {
    assert.equal(new WordList([entry]).firstIn(text), found, `${entry} in ${text}`);
  }
});

test("removing takes out each listed word, preferring a phrase to its first word", () => {
  assert.equal(
    new WordList(["garam", "garam chai"]).removeFrom("garam chai, garam roti"),
    " ,   roti",
  );
});
