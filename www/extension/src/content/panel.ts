// A panel that floats beside its label. Drawn in the page's flow, it would be cut off wherever a
// site clamps a comment to a few lines.
import { type Child, el } from "pehra-common/dom";

const GAP = 4;

export class Panel {
  readonly element: HTMLElement;
  readonly #anchor: HTMLElement;
  readonly #opener: HTMLElement;
  #whileOpen: AbortController | undefined;

  /** `anchor` is to contain the panel. The focus returns to `opener`. */
  constructor(anchor: HTMLElement, opener: HTMLElement, ...children: Child[]) {
    this.#anchor = anchor;
    this.#opener = opener;
    this.element = el("div", { class: "card panel", popover: "manual" }, ...children);
    opener.ariaExpanded = "false";
  }

  get isOpen(): boolean {
    return this.element.matches(":popover-open");
  }

  open(): void {
    this.close();
    this.#whileOpen = new AbortController();
    const options = { capture: true, passive: true, signal: this.#whileOpen.signal };
    const closeIfOutside = (event: Event): void => {
      if (!event.composedPath().includes(this.#anchor)) this.close();
    };
    addEventListener("pointerdown", closeIfOutside, options);
    addEventListener("focusin", closeIfOutside, options);
    addEventListener("keydown", (event) => this.#closeOnEscape(event), options);
    for (const type of ["scroll", "resize"]) addEventListener(type, () => this.place(), options);
    this.#opener.ariaExpanded = "true";
    this.element.showPopover();
    this.place();
  }

  close(): void {
    this.#whileOpen?.abort();
    this.#opener.ariaExpanded = "false";
    if (!this.isOpen) return;
    if (this.element.matches(":focus-within")) this.#opener.focus({ preventScroll: true });
    this.element.hidePopover();
  }

  /** Below the label where it fits, and otherwise above. */
  place(): void {
    if (!this.isOpen) return;
    const { top, bottom, left } = this.#anchor.getBoundingClientRect();
    const { offsetWidth: width, offsetHeight: height, style } = this.element;
    const goesAbove = bottom + GAP + height > innerHeight && top > height + GAP;
    const rightmost = document.documentElement.clientWidth - width - GAP;
    style.top = `${goesAbove ? top - GAP - height : bottom + GAP}px`;
    style.left = `${Math.max(0, Math.min(left, rightmost))}px`;
  }

  #closeOnEscape(event: KeyboardEvent): void {
    if (event.key !== "Escape") return;
    event.stopPropagation();
    this.close();
  }
}
