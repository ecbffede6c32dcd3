// The label above a post. Its buttons are made once, so that an update never takes the focus away.
import { headline } from "../shared/describe.js";
import { button, el, fill, setText } from "../shared/dom.js";
import { type Judgement, verdictOf } from "../shared/judgement.js";
import type { Strings } from "../shared/strings/index.js";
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
  readonly #card: HTMLElement;
  readonly #headline = el("span", { class: "headline" });
  readonly #toggle: HTMLButtonElement;
  readonly #why = button("", () => this.#setOpen(!this.#isOpen));
  readonly #reason = el("div", { class: "reason" });
  readonly #correct: HTMLButtonElement;
  readonly #save: HTMLButtonElement;
  readonly #status = el("p", { role: "status" });
  readonly #panel: HTMLElement;
  #isOpen = false;

  /** Without `records`, the label only explains. */
  constructor(view: LabelView, onToggle: () => void, records?: Records) {
    this.#view = view;
    this.#toggle = button("", onToggle);
    this.#correct = button("", () => this.#attempt(records?.correct(this.#correction()), ""));
    this.#save = button("", () =>
      this.#attempt(records?.saveEvidence(), this.#view.strings.evidenceSaved),
    );
    const actions = !!records && el("div", { class: "actions" }, this.#correct, this.#save);
    const bar = el("div", { class: "bar" }, flame(), this.#headline, this.#toggle, this.#why);
    this.#panel = el("div", { class: "panel" }, this.#reason, actions, this.#status);
    this.#card = el("div", { role: "group", dir: "ltr", translate: "no" }, bar, this.#panel);
    this.#card.addEventListener("keydown", (event) => {
      if (event.key !== "Escape" || !this.#isOpen) return;
      event.stopPropagation();
      this.#setOpen(false);
      this.#why.focus();
    });
    this.host = createWidget(this.#card);
    this.update(view);
  }

  update(view: LabelView): void {
    this.#view = view;
    const { judgement, strings, toggle } = view;
    const title = headline(judgement, strings);
    const correction = this.#correction();
    this.#card.className = `card ${toneOf(judgement)}`;
    this.#card.lang = strings.code;
    this.#card.ariaLabel = `${strings.name}: ${title}`;
    this.#toggle.hidden = toggle === null;
    this.#why.ariaExpanded = String(this.#isOpen);
    this.#panel.hidden = !this.#isOpen;
    setText(this.#headline, title);
    setText(this.#toggle, toggle ? strings[toggle] : "");
    setText(this.#why, strings.why);
    setText(this.#save, strings.saveEvidence);
    setText(
      this.#correct,
      correction ? strings.hideThis : correction === null ? strings.undo : strings.notAbusive,
    );
    // The offending words are not on the page at all until the reader asks for them.
    fill(this.#reason, ...(this.#isOpen ? reasonFor(judgement, strings) : []));
  }

  openAndFocus(): void {
    this.#setOpen(true);
    this.#correct.focus();
  }

  #setOpen(isOpen: boolean): void {
    this.#isOpen = isOpen;
    setText(this.#status, "");
    this.update(this.#view);
  }

  /** The opposite of the verdict, or null to withdraw an earlier correction. */
  #correction(): boolean | null {
    const { judgement } = this.#view;
    return judgement.by === "correction" ? null : verdictOf(judgement) !== "flagged";
  }

  async #attempt(saving: Promise<void> | undefined, success: string): Promise<void> {
    try {
      await saving;
      setText(this.#status, success);
    } catch {
      setText(this.#status, this.#view.strings.notSaved);
    }
  }
}

function toneOf(judgement: Judgement): string {
  if (verdictOf(judgement) !== "flagged") return "calm";
  return judgement.by === "model" && judgement.result.label === "extreme" ? "extreme" : "";
}
