// One post, and how it is drawn. Only its attributes change; its label is a sibling.
import { type Judgement, verdictOf } from "../shared/judgement.js";
import type { Appearance } from "../shared/messages.js";
import { stringsFor } from "../shared/strings/index.js";
import { EDITORS } from "./finder.js";
import { Label, type LabelView, type Records } from "./label.js";
import { STATE } from "./names.js";
import { adopt, VEIL_SHEET } from "./sheets.js";
import { SILENCING_ATTRIBUTES, silence } from "./silence.js";

type State = "pending" | "readable" | "blurred" | "hidden" | "masked";

export interface Ruling {
  judgement: Judgement;
  appearance: Appearance;
}

/** Removes Pehra's marks, which may also be a clone's, or left by an earlier version. */
export function unmark(element: Element): void {
  const state = element.getAttribute(STATE);
  element.removeAttribute(STATE);
  if (state !== "blurred" && state !== "hidden") return;
  for (const name of SILENCING_ATTRIBUTES) element.removeAttribute(name);
}

/** Belongs to one text: when the words change, a new `Post` takes over the element. */
export class Post {
  readonly element: Element;
  text: string;
  ruling: Ruling | undefined;
  readonly #records: Records | undefined;
  #isRevealed = false;
  /** The reader asked for the label, so it stays even if the post is not flagged. */
  #isInspected = false;
  #label: Label | undefined;
  #unsilence: (() => void) | undefined;

  constructor(element: Element, text: string, recordsFor?: (post: Post) => Records) {
    this.element = element;
    this.text = text;
    this.#records = recordsFor?.(this);
  }

  get isFlagged(): boolean {
    return this.ruling !== undefined && verdictOf(this.ruling.judgement) === "flagged";
  }

  get hasLabel(): boolean {
    return this.#label !== undefined;
  }

  /** What to watch to learn whether the post is on screen: a hidden one has only its label. */
  get landmark(): Element {
    return this.#label?.host ?? this.element;
  }

  rule(ruling: Ruling): void {
    const wasFlagged = this.isFlagged;
    this.ruling = ruling;
    if (this.isFlagged !== wasFlagged) this.#isRevealed = false;
    this.draw();
  }

  inspect(): void {
    this.#isInspected = true;
    this.draw();
    this.#label?.openAndFocus();
  }

  /** Keeps the label, and so "Undo" and the keyboard's focus, through a correction. */
  keepLabel(): void {
    this.#isInspected = true;
  }

  draw(): void {
    const state = this.#state();
    adopt(this.element.getRootNode(), VEIL_SHEET);
    if (this.element.getAttribute(STATE) !== state) this.element.setAttribute(STATE, state);
    this.#setSilenced(state === "blurred" || state === "hidden");
    this.#drawLabel();
  }

  release(): void {
    this.#setSilenced(false);
    this.#removeLabel();
    this.element.removeAttribute(STATE);
  }

  #state(): State {
    if (!this.ruling) return "pending";
    const { mode } = this.ruling.appearance;
    if (!this.isFlagged || this.#isRevealed || mode === "label") return "readable";
    // A blur would also cover the replies or the reply box that share this block.
    if (this.element.querySelector(`${EDITORS}, [${STATE}]`)) return "masked";
    return mode === "blur" ? "blurred" : "hidden";
  }

  #setSilenced(isSilenced: boolean): void {
    if (isSilenced && this.ruling) {
      const { hiddenPost } = stringsFor(this.ruling.appearance.language);
      this.#unsilence ??= silence(this.element, this.text, hiddenPost);
    } else {
      this.#unsilence?.();
      this.#unsilence = undefined;
    }
  }

  #drawLabel(): void {
    if (!this.ruling || !(this.isFlagged || this.#isInspected)) {
      this.#removeLabel();
      return;
    }
    const { judgement, appearance } = this.ruling;
    const view = { judgement, strings: stringsFor(appearance.language), toggle: this.#toggle() };
    if (this.#label) this.#label.update(view);
    else this.#label = new Label(view, () => this.#onToggle(), this.#records);
    const { host } = this.#label;
    if (host.nextSibling === this.element) return;
    if (this.element.slot) host.slot = this.element.slot;
    this.element.before(host);
  }

  #removeLabel(): void {
    this.#label?.remove();
    this.#label = undefined;
  }

  #toggle(): LabelView["toggle"] {
    if (!this.isFlagged) return "close";
    if (this.ruling?.appearance.mode === "label") return null;
    return this.#isRevealed ? "hide" : "show";
  }

  #onToggle(): void {
    if (this.isFlagged) this.#isRevealed = !this.#isRevealed;
    else this.#isInspected = false;
    this.draw();
  }
}
