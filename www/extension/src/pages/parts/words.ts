import { el } from "pehra-common/dom";
import { changeSettings } from "../../shared/settings.js";
import { followSettings } from "./controls.js";
import { note, section, strings } from "./page.js";

/** Waits for a pause in typing, since every save has all open pages judged again. */
const PAUSE_MS = 300;

function wordList(key: "blockWords" | "allowWords", explanation: string): HTMLElement {
  // Some browsers' spelling checkers send text to a server.
  const box = el("textarea", { rows: "5", spellcheck: "false", autocomplete: "off", dir: "auto" });
  let timer: number | undefined;
  const save = (): Promise<void> => {
    clearTimeout(timer);
    const lines = box.value.split("\n").map((line) => line.trim());
    return changeSettings(() => ({ [key]: [...new Set(lines.filter(Boolean))] }));
  };
  box.addEventListener("input", () => {
    clearTimeout(timer);
    timer = window.setTimeout(save, PAUSE_MS);
  });
  box.addEventListener("change", save);
  followSettings((settings) => {
    if (document.activeElement !== box) box.value = settings[key].join("\n");
  });
  const caption = el("span", { class: "caption" }, strings[key]);
  return el("label", { class: "field" }, caption, box, el("span", { class: "note" }, explanation));
}

export function wordsSection(): HTMLElement {
  const lists = [
    wordList("blockWords", strings.blockNote),
    wordList("allowWords", strings.allowNote),
  ];
  const columns = el("div", { class: "columns" }, ...lists);
  return section("words", strings.words, columns, note(strings.wordsNote));
}
