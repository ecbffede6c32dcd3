// Finds posts on any page: a post is the nearest block around some words, unless the site's hints
// name a better element. It asks for no style or layout, so it is cheap enough to run before a paint.
import type { Site } from "../shared/sites.js";
import { WIDGET } from "./names.js";
import { closest, parentOf } from "./tree.js";

export const EDITORS =
  "input, textarea, select, [role=textbox], [contenteditable]:not([contenteditable=false])";
const NOT_PROSE = `head, script, style, noscript, svg, video, ${WIDGET}`;
const FURNITURE =
  "nav, time, label, [role=navigation], [role=menu], [role=tablist], [role=tooltip]";
const CONTROLS = "a, button, summary, [role=link], [role=button]";
const INLINE_TAGS = new Set(
  `a abbr b bdi bdo big br cite code del em font i img ins kbd mark q rt ruby s samp small span
  strike strong sub sup time tt u var wbr`.split(/\s+/),
);

const WORDS = /[\p{L}\p{Extended_Pictographic}]/u;
const EMOJI = /^\p{Extended_Pictographic}\P{L}*$/u;
/** Three words at most, as in a name or "Show more replies". A hashtag is part of a post. */
const CAPTION = /^\s*[^\s#]\S*(\s+\S+){0,2}\s*$/;

/** Several sites draw each emoji as a picture. */
function ownText(node: Node): string {
  if (node instanceof Text) return node.data;
  return node instanceof HTMLImageElement && EMOJI.test(node.alt) ? node.alt : "";
}

export function hasWords(node: Node): boolean {
  return WORDS.test(ownText(node));
}

function isInline(element: Element): boolean {
  return INLINE_TAGS.has(element.localName) && !element.shadowRoot;
}

export class Finder {
  readonly #hint: string;
  readonly #offLimits: string;

  constructor({ text = ":not(*)", skip = ":not(*)" }: Site) {
    this.#hint = text;
    this.#offLimits = `${EDITORS}, ${NOT_PROSE}, ${skip}`;
  }

  /** Whether the site's hints say that this is a post, as opposed to it merely holding words. */
  isHinted(element: Element): boolean {
    return element.matches(this.#hint);
  }

  /** The element to judge for a node that has words, or null if they are part of no post. */
  postAround(node: Node): Element | null {
    let element = parentOf(node);
    if (!element || this.isOffLimits(element)) return null;
    const hinted = closest(element, this.#hint);
    if (hinted) return hinted;

    const control = element.closest(CONTROLS);
    if (control && CAPTION.test(control.textContent ?? "")) return null;
    // Longer text there may be a preview of a message.
    if (CAPTION.test(ownText(node)) && closest(element, FURNITURE)) return null;
    while (element && isInline(element)) element = parentOf(element);
    return element;
  }

  /** The post's text, or null if it has stopped being a post. */
  read(post: Element): string | null {
    if (this.isOffLimits(post)) return null;
    const text = this.#textWithin(post, this.isHinted(post))
      .replace(/\s+/g, (space) => (space.includes("\n") ? "\n" : " "))
      .trim();
    return WORDS.test(text) ? text : null;
  }

  /** Editors above all: a draft is never read, marked or covered. */
  isOffLimits(element: Element): boolean {
    return document.designMode === "on" || closest(element, this.#offLimits) !== null;
  }

  #textWithin(parent: Element | ShadowRoot, withBlocks: boolean): string {
    const shadow = parent instanceof Element && parent.shadowRoot;
    let text = shadow ? this.#textWithin(shadow, withBlocks) : "";
    for (let child = parent.firstChild; child; child = child.nextSibling) {
      text += ownText(child);
      if (!(child instanceof Element)) continue;
      if (child.matches(this.#offLimits) || this.isHinted(child)) continue;
      if (child.localName === "br") text += "\n";
      else if (isInline(child)) text += this.#textWithin(child, withBlocks);
      else text += withBlocks ? `\n${this.#textWithin(child, true)}\n` : "\n";
    }
    return text;
  }
}
