// The label above a post. Its buttons are made once, so that an update never takes the focus away.

import { button, el, fill, setText } from "pehra-common/dom";
import { headline } from "../shared/describe.js";
import { type Judgement, verdictOf } from "../shared/judgement.js";
import type { Strings } from "../shared/strings/index.js";
import { Panel } from "./panel.js";
import { reasonFor } from "./reason.js";
import { createWidget, flame } from "./widget.js";

export interface LabelView {
  judgement: Judgement;
  strings: Strings;
  /** What the first button does. A post that is only labelled has nothing to show or hide. */
  toggle: "show" | "hide" | "close" | null;
}

/** Writes to the reader's records. */
export interface Records {
  correct(abusive: boolean | null): Promise<void>;
  saveEvidence(): Promise<void>;
}

export class Label {
  readonly host: HTMLElement;
  #view: LabelView;
  readonly #records: Records | undefined;
  readonly #bar = el("div", { role: "group", dir: "ltr", translate: "no" });
  readonly #headline = el("span", { class: "headline" });
  readonly #toggle: HTMLButtonElement;
  readonly #why = button("", () => (this.#panel.isOpen ? this.#panel.close() : this.#explain()));
  readonly #reason = el("div", { class: "reason" });
  readonly #correct = button("", () => this.#sendCorrection());
  readonly #save = button("", () => this.#saveEvidence());
  readonly #status = el("p", { role: "status" });
  readonly #panel: Panel;

  /** Without `records`, the label only explains. */
  constructor(view: LabelView, onToggle: () => void, records?: Records) {
    this.#view = view;
    this.#records = records;
    this.#toggle = button("", () => {
      this.#panel.close();
      onToggle();
    });
    const actions = !!records && el("div", { class: "actions" }, this.#correct, this.#save);
    this.#panel = new Panel(this.#bar, this.#why, this.#reason, actions, this.#status);
    this.#bar.append(flame(), this.#headline, this.#toggle, this.#why, this.#panel.element);
    this.host = createWidget(this.#bar);
    this.update(view);
  }

  update(view: LabelView): void {
    this.#view = view;
    const { judgement, strings, toggle } = view;
    const title = headline(judgement, strings, 1);
    const correction = this.#correction();
    const verdictCaption = correction ? strings.hideThis : strings.notAbusive;
    this.#bar.className = `card bar ${toneOf(judgement)}`;
    this.#bar.lang = strings.code;
    this.#bar.ariaLabel = `${strings.name}: ${title}`;
    this.#toggle.hidden = toggle === null;
    setText(this.#headline, title);
    setText(this.#toggle, toggle ? strings[toggle] : "");
    setText(this.#why, strings.why);
    setText(this.#save, strings.saveEvidence);
    setText(this.#correct, correction === null ? strings.undo : verdictCaption);
  }

  openAndFocus(): void {
    this.#explain();
    this.#correct.focus();
  }

  remove(): void {
    this.#panel.close();
    this.host.remove();
  }

  #explain(): void {
    const { judgement, strings, toggle } = this.#view;
    fill(this.#reason, ...reasonFor(judgement, strings, { isCovered: toggle === "show" }));
    setText(this.#status, "");
    this.#panel.open();
  }

  /** The opposite of the verdict, or null to withdraw an earlier correction. */
  #correction(): boolean | null {
    const { judgement } = this.#view;
    return judgement.by === "correction" ? null : verdictOf(judgement) !== "flagged";
  }

  #sendCorrection(): void {
    this.#records?.correct(this.#correction()).then(
      () => this.#panel.close(),
      () => this.#say(this.#view.strings.notSaved),
    );
  }

  #saveEvidence(): void {
    this.#records?.saveEvidence().then(
      () => this.#say(this.#view.strings.evidenceSaved),
      () => this.#say(this.#view.strings.notSaved),
    );
  }

  #say(message: string): void {
    setText(this.#status, message);
    this.#panel.place();
  }
}

function toneOf(judgement: Judgement): string {
  if (verdictOf(judgement) !== "flagged") return "calm";
  return judgement.by === "model" && judgement.result.label === "extreme" ? "extreme" : "";
}
