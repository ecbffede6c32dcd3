// Bars that count a file's posts by label and by category, for each model.

import { el, fill } from "pehra-common/dom";
import type { ModelResults } from "../csv/results.js";
import { byId } from "../dom.js";
import { count } from "../format.js";
import { strings, term } from "../language.js";
import type { Run } from "./run.js";
import { toneOf } from "./tone.js";

/** `null` counts the posts that the model could not judge. */
type Counts = Map<string | null, number>;

interface Tally {
  counted: number;
  flagged: number;
  labels: Counts;
  categories: Counts;
}

const tallies = new WeakMap<ModelResults, Tally>();

export function showCharts({ byModel, settings }: Run): void {
  const sensitivity = strings().sensitivities[settings.sensitivity];
  fill(byId("charts", HTMLElement), ...byModel.map((model) => chart(model, sensitivity)));
}

function chart(model: ModelResults, sensitivity: string): HTMLElement {
  const { info } = model;
  const { counted, flagged, labels, categories } = tally(model);
  const name = info.sensitivities.length > 0 ? `${info.name} · ${sensitivity}` : info.name;
  return el(
    "figure",
    { class: "chart" },
    el(
      "figcaption",
      {},
      el("strong", {}, strings().flaggedOf(flagged, counted)),
      el("span", { class: "note" }, name),
    ),
    bars(strings().byLabel, labels, (label) => toneOf(label, info)),
    categories.size > 0 && bars(strings().byCategory, categories, () => "category"),
  );
}

/** Counts only the results that came since the last time. */
function tally(model: ModelResults): Tally {
  const zeros = (names: string[]): Counts => new Map(names.map((name) => [name, 0]));
  const add = (counts: Counts, key: string | null) => counts.set(key, (counts.get(key) ?? 0) + 1);
  const sums = tallies.get(model) ?? {
    counted: 0,
    flagged: 0,
    labels: zeros(model.info.labels),
    categories: zeros(model.info.categories),
  };
  for (const { verdict, label, categories } of model.results.slice(sums.counted)) {
    if (verdict === "flagged") sums.flagged += 1;
    add(sums.labels, label);
    for (const category of categories) add(sums.categories, category);
  }
  sums.counted = model.results.length;
  tallies.set(model, sums);
  return sums;
}

function bars(title: string, counts: Counts, tone: (key: string | null) => string): HTMLElement {
  const most = Math.max(1, ...counts.values());
  const rows = [...counts].map(([key, posts]) => {
    const bar = el("span", { class: "bar", "data-tone": tone(key) });
    bar.style.setProperty("--share", String(posts / most));
    const name = key === null ? strings().headlines.unsupported : term(key);
    return el("li", {}, el("span", {}, name), bar, el("span", { class: "number" }, count(posts)));
  });
  return el("div", {}, el("h3", { class: "eyebrow" }, title), el("ul", { class: "bars" }, ...rows));
}
