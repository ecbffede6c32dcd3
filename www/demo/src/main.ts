// Connects the page's controls to the models.
import { currentPost, onEdit } from "./composer.js";
import { onFiles } from "./files.js";
import { onLanguage } from "./language.js";
import { chosenSensitivity, listenToPicker, showPicker } from "./model-picker.js";
import { type Model, Models } from "./models.js";
import { keepOffline } from "./offline/register.js";
import { Sheet } from "./sheet/sheet.js";
import { listenToSheet, scrollToSheet, showSheet } from "./sheet/sheet-view.js";
import { showVerdicts } from "./verdicts.js";

const sheet = new Sheet(() => showSheet(sheet));
const models = new Models(modelsChanged);
let judgedWith: Model[] | undefined;

function judgePost(): void {
  judgedWith = models.inUse;
  showVerdicts(models, currentPost(), chosenSensitivity());
}

function configureSheet(): void {
  const isSettled = models.inUse.length > 0 && models.loading.size === 0;
  sheet.use(isSettled ? { models: models.inUse, sensitivity: chosenSensitivity() } : undefined);
}

/** Called for every step of a download too, which need not judge the post again. */
function modelsChanged(): void {
  showPicker(models);
  if (models.inUse !== judgedWith || models.inUse.length === 0) judgePost();
  configureSheet();
}

function showAll(): void {
  judgedWith = undefined;
  modelsChanged();
}

onLanguage(showAll);
onEdit(judgePost);
listenToPicker(models, showAll);
listenToSheet(sheet);
onFiles(
  (file) => models.open(file),
  (file) => {
    sheet.open(file);
    scrollToSheet();
  },
);
models.choose(["default"]);
void keepOffline();
