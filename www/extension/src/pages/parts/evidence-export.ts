// One record of evidence as a list of details, a row of a table and a printable page.

import { el } from "pehra-common/dom";
import { download, downloadCsv } from "pehra-common/download";
import type { Evidence } from "../../shared/database.js";
import { headline } from "../../shared/describe.js";
import { verdictOf } from "../../shared/judgement.js";
import printCss from "../styles/printable.css?inline";
import { strings } from "./page.js";

/** Addresses are plain text: following one would take the reader back to the abuse. */
export function detailsOf(evidence: Evidence): HTMLElement {
  const values = { ...evidence, verdict: headline(evidence.judgement, strings) };
  const fields = Object.entries(strings.fields) as [keyof typeof strings.fields, string][];
  const pairs = fields
    .filter(([field]) => values[field] !== "")
    .flatMap(([field, name]) => [el("dt", {}, name), el("dd", { class: field }, values[field])]);
  return el("dl", {}, ...pairs);
}

export function exportTable(log: Evidence[]): void {
  const rows = log.map(({ text, author, link, page, postedAt, savedAt, judgement, sha256 }) => {
    const result = judgement.by === "model" ? judgement.result : undefined;
    return {
      ...{ text, author, link, page, posted_at: postedAt, saved_at: savedAt },
      verdict: verdictOf(judgement),
      decided_by: judgement.by,
      label: result?.label ?? "",
      categories: result?.categories.join(" ") ?? "",
      sha256,
    };
  });
  downloadCsv("pehra-evidence.csv", rows);
}

/** Built as nodes and then serialised, so the browser does the escaping. */
export function exportPrintablePage(log: Evidence[]): void {
  const title = `${strings.evidence} · ${strings.name}`;
  const policy = "default-src 'none'; style-src 'unsafe-inline'";
  const records = log.map((evidence) =>
    el("li", {}, el("blockquote", { dir: "auto" }, evidence.text), detailsOf(evidence)),
  );
  const head = el(
    "head",
    {},
    el("meta", { charset: "utf-8" }),
    el("meta", { "http-equiv": "Content-Security-Policy", content: policy }),
    el("meta", { name: "viewport", content: "width=device-width" }),
    el("title", {}, title),
    el("style", {}, printCss),
  );
  const body = el(
    "body",
    {},
    el("h1", {}, title),
    el("p", {}, `${strings.evidenceCount(log.length)}. ${strings.hashNote}`),
    el("ol", {}, ...records),
  );
  const page = el("html", { lang: strings.code, translate: "no" }, head, body);
  download("pehra-evidence.html", "text/html", `<!doctype html>\n${page.outerHTML}\n`);
}
