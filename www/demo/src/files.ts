// Files that the reader drops on the page or chooses with a button.
import { byId, onClick } from "./dom.js";

export function onFiles(openModel: (file: File) => void, openTable: (file: File) => void): void {
  listenForChoice("choose-model", "model-file", openModel);
  listenForChoice("choose-table", "table-file", openTable);
  listenForDrop((file) => (/\.pehra$/i.test(file.name) ? openModel : openTable)(file));
}

function listenForChoice(buttonId: string, inputId: string, open: (file: File) => void): void {
  const input = byId(inputId, HTMLInputElement);
  onClick(buttonId, () => input.click());
  input.addEventListener("change", () => {
    const file = input.files?.[0];
    // Lets the same file be chosen again after it has changed.
    input.value = "";
    if (file) open(file);
  });
}

function listenForDrop(open: (file: File) => void): void {
  const overlay = byId("drop-overlay", HTMLElement);
  // Dragged text is left alone, so that it can still land in the text box.
  const carriesFiles = (event: DragEvent): boolean =>
    event.dataTransfer?.types.includes("Files") ?? false;

  addEventListener("dragover", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    overlay.hidden = false;
  });
  // The overlay covers the window, so leaving it is leaving the page.
  overlay.addEventListener("dragleave", () => {
    overlay.hidden = true;
  });
  addEventListener("drop", (event) => {
    if (!carriesFiles(event)) return;
    event.preventDefault();
    overlay.hidden = true;
    const file = event.dataTransfer?.files[0];
    if (file) open(file);
  });
}
