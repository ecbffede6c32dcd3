// The model and sensitivity choices, with download progress and load errors.
import { PehraError, type Progress, type Sensitivity } from "pehra/worker";
import { setText } from "pehra-common/dom";
import { byId, onClick, showError } from "./dom.js";
import { megabytes, messageOf } from "./format.js";
import { strings } from "./language.js";
import type { ModelId, Models } from "./models.js";

const inputs = [...document.querySelectorAll<HTMLInputElement>("input[name=model]")];
const compare = byId("compare", HTMLInputElement);
const sensitivity = byId("sensitivity", HTMLFieldSetElement);
const bar = byId("progress", HTMLProgressElement);

export function listenToPicker(models: Models, sensitivityChanged: () => void): void {
  for (const input of inputs) {
    input.addEventListener("change", () => {
      const ids = inputs.filter(({ checked }) => checked).map(({ value }) => value as ModelId);
      // The last one cannot be unticked.
      models.choose(ids.length > 0 ? ids : models.chosen);
    });
  }
  compare.addEventListener("change", () => models.compare(compare.checked));
  onClick("cancel-download", () => models.cancelLoading());
  sensitivity.addEventListener("change", sensitivityChanged);
}

export function chosenSensitivity(): Sensitivity {
  return sensitivity.querySelector<HTMLInputElement>(":checked")?.value as Sensitivity;
}

export function showPicker(models: Models): void {
  for (const input of inputs) {
    input.type = models.comparing ? "checkbox" : "radio";
    input.checked = models.chosen.includes(input.value as ModelId);
  }
  document.body.toggleAttribute("data-comparing", models.comparing);
  showOwnModel(models);
  showSensitivity(models);
  showDownloads([...models.loading.values()].map(({ progress }) => progress));
  showError(byId("model-error", HTMLElement), explain(models));
}

function showOwnModel({ ready }: Models): void {
  const own = ready.get("own");
  if (!own?.file) return;
  byId("own-choice", HTMLElement).hidden = false;
  setText(byId("own-name", HTMLElement), own.file.name);
  setText(byId("own-description", HTMLElement), own.pehra.info.description);
}

function showSensitivity({ inUse }: Models): void {
  const fixed = inUse.filter(({ pehra }) => pehra.info.sensitivities.length === 0);
  sensitivity.disabled = fixed.length > 0 && fixed.length === inUse.length;
  const names = fixed.map(({ pehra }) => pehra.info.name);
  const note = names.length > 0 ? strings().fixedSensitivity(names) : strings().sensitivityNote;
  setText(byId("sensitivity-note", HTMLElement), note);
}

function showDownloads(downloads: (Progress | undefined)[]): void {
  byId("download", HTMLElement).hidden = downloads.length === 0;
  const loaded = downloads.reduce((sum, progress) => sum + (progress?.loaded ?? 0), 0);
  // One unknown size makes the total unknown.
  const total = downloads.reduce((sum, progress) => sum + (progress?.total ?? Number.NaN), 0);
  if (total > 0) bar.value = loaded / total;
  else bar.removeAttribute("value");
  const amount = total > 0 ? strings().of(megabytes(loaded), megabytes(total)) : megabytes(loaded);
  setText(byId("progress-text", HTMLElement), loaded > 0 ? amount : strings().loading);
}

function explain({ failure }: Models): string {
  if (!failure) return "";
  const { error, file } = failure;
  const advice = error instanceof PehraError ? strings().advice[error.code] : "";
  return `${file ? `${file.name}: ` : ""}${advice} (${messageOf(error)})`;
}
