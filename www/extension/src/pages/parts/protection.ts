import { el } from "pehra-common/dom";
import { ask } from "../../shared/messages.js";
import { choice } from "./controls.js";
import { note, strings } from "./page.js";

/** The three choices that every page offers. `refresh` is for when the model changes. */
export function protectionControls(): { element: HTMLElement; refresh: () => Promise<void> } {
  const sensitivity = choice("sensitivity", strings.sensitivity, strings.sensitivities);
  const scope = choice("scope", strings.scope, strings.scopes);
  const explanation = note(strings.sensitivityNote);
  sensitivity.append(explanation);

  const refresh = async (): Promise<void> => {
    const { info } = await ask("model-state");
    const isFixed = info?.sensitivities.length === 0;
    sensitivity.disabled = isFixed;
    scope.disabled = isFixed;
    explanation.textContent = isFixed ? strings.fixedModel : strings.sensitivityNote;
  };
  void refresh();
  const mode = choice("mode", strings.mode, strings.modes);
  return { element: el("div", { class: "stack" }, mode, scope, sensitivity), refresh };
}

export function languageChoice(): HTMLElement {
  return choice("language", strings.language, strings.languages, () => location.reload());
}
