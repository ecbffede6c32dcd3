import type { Span } from "pehra";
import { el } from "pehra-common/dom";
import { percent } from "./format.js";

/** The post as text, with each span in a `<mark>` that is as strong as its weight. */
export function markSpans(post: string, spans: Span[]): (Node | string)[] {
  const parts: (Node | string)[] = [];
  let position = 0;
  for (const { start, end, weight } of spans) {
    const mark = el("mark", { "data-share": percent(weight) }, post.slice(start, end));
    mark.style.setProperty("--weight", String(weight));
    parts.push(post.slice(position, start), mark);
    position = end;
  }
  return [...parts, post.slice(position)];
}
