import { button, el, fill } from "pehra-common/dom";
import { downloadCsv } from "pehra-common/download";
import { type Correction, database } from "../../shared/database.js";
import { headline } from "../../shared/describe.js";
import { ask } from "../../shared/messages.js";
import { drawWhenVisited, note, section, strings } from "./page.js";
import { eraseButton, foldedText, toolbar } from "./records.js";

const TRAIN_COMMAND = `make corpora
pehra train --config models/default.toml --base models/default.pehra \\
  --add corrections.csv --out mine.pehra`;

function exportCorrections(corrections: Correction[]): void {
  const rows = corrections.map(({ text, abusive }) => ({
    text,
    label: abusive ? "abuse" : "neutral",
  }));
  downloadCsv("corrections.csv", rows);
}

export function correctionsSection(): HTMLElement {
  const content = el("div", { class: "stack" });

  const item = ({ text, abusive }: Correction): HTMLElement => {
    const remove = button(strings.remove, () => ask("correct", { text, abusive: null }).then(draw));
    const title = headline({ by: "correction", abusive }, strings);
    return el("li", {}, toolbar(title, remove), foldedText(text));
  };

  async function draw(): Promise<void> {
    const corrections = await (await database()).getAll("corrections");
    if (corrections.length === 0) return fill(content, note(strings.noCorrections));
    fill(
      content,
      toolbar(
        strings.correctionCount(corrections.length),
        button(strings.exportCsv, () => exportCorrections(corrections)),
        eraseButton(strings.eraseAll, strings.confirmErase, () =>
          ask("erase-corrections").then(draw),
        ),
      ),
      el("ul", { class: "records short" }, ...corrections.map(item)),
      note(strings.trainNote),
      el("pre", {}, TRAIN_COMMAND),
    );
  }

  drawWhenVisited(draw);
  return section("corrections", strings.corrections, content);
}
