import { button, el, fill } from "pehra-common/dom";
import { database, type Evidence, evidenceKey } from "../shared/database.js";
import { detailsOf, exportPrintablePage, exportTable } from "./parts/evidence-export.js";
import { drawWhenVisited, masthead, note, pageLinks, strings } from "./parts/page.js";
import { eraseButton, foldedText, toolbar } from "./parts/records.js";

const store = await database();
const content = el("div", { class: "stack" });
const localTime = new Intl.DateTimeFormat(`${strings.code}-IN`, {
  dateStyle: "long",
  timeStyle: "short",
});

function item(evidence: Evidence): HTMLElement {
  const remove = eraseButton(strings.remove, strings.confirmRemove, () =>
    store.delete("evidence", evidenceKey(evidence)).then(draw),
  );
  const heading = toolbar(localTime.format(new Date(evidence.savedAt)), remove);
  return el("li", {}, heading, detailsOf(evidence), foldedText(evidence.text));
}

async function draw(): Promise<void> {
  const log = (await store.getAll("evidence")).sort((a, b) => a.savedAt.localeCompare(b.savedAt));
  if (log.length === 0) return fill(content, el("p", { class: "empty" }, strings.noEvidence));
  fill(
    content,
    toolbar(
      strings.evidenceCount(log.length),
      button(strings.exportCsv, () => exportTable(log)),
      button(strings.exportPage, () => exportPrintablePage(log)),
      eraseButton(strings.eraseAll, strings.confirmErase, () => store.clear("evidence").then(draw)),
    ),
    el("ul", { class: "records" }, ...log.toReversed().map(item)),
    note(strings.hashNote),
  );
}

drawWhenVisited(draw);
document.body.append(
  masthead(strings.evidence),
  el("main", { class: "stack" }, el("p", {}, strings.evidenceNote), content),
  pageLinks(["options"]),
);
