// The answer to "Why".
import type { Result } from "pehra";
import { term } from "../shared/describe.js";
import { el } from "../shared/dom.js";
import type { Judgement } from "../shared/judgement.js";
import type { Strings } from "../shared/strings/index.js";

/** Enough to explain a flag without retelling the post. */
const MOST_WORDS = 4;

export function reasonFor(judgement: Judgement, strings: Strings): HTMLElement[] {
  switch (judgement.by) {
    case "model":
      return [
        ...scores(judgement.result, strings),
        ...words(strings.byWords, weightiest(judgement.result)),
      ];
    case "block-word":
      return words(strings.byBlockWord, [judgement.word]);
    case "correction":
      return [el("p", {}, strings.byCorrection)];
    case "nothing":
      return [el("p", {}, strings.failure)];
  }
}

function scores(result: Result, strings: Strings): HTMLElement[] {
  const cells = Object.entries(result.scores).flatMap(([key, score]) => {
    const share = `${Math.round(score * 100)}%`;
    const meter = el("span", { class: "meter" });
    meter.style.setProperty("--share", share);
    return [el("span", {}, term(key, strings)), meter, el("span", {}, share)];
  });
  if (cells.length === 0) return [];
  return [el("p", {}, strings.byModel), el("div", { class: "scores" }, ...cells)];
}

function weightiest({ spans }: Result): string[] {
  const texts = spans.toSorted((a, b) => b.weight - a.weight).map(({ text }) => text);
  return [...new Set(texts)].slice(0, MOST_WORDS);
}

function words(caption: string, texts: string[]): HTMLElement[] {
  if (texts.length === 0) return [];
  const chips = texts.map((text) => el("bdi", {}, text));
  return [el("p", {}, caption), el("div", { class: "words" }, ...chips)];
}
