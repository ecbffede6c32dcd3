// One small button that follows the pointer from post to post, for those that Pehra did not flag.
import { button } from "pehra-common/dom";
import type { Post } from "./post.js";
import { createWidget, flame } from "./widget.js";

/** Long enough that passing over a feed shows nothing, and that the pointer can reach the button. */
const REST_MS = 450;
const SIZE = 26;

export class HoverButton {
  /** The post under the pointer, even while the button is switched off. */
  pointedAt: Post | undefined;
  #shownFor: Post | undefined;
  #timer: number | undefined;
  readonly #caption: () => string | null;
  readonly #button = button("", () => this.#press(), "card hover-button");
  readonly #host = createWidget(this.#button);

  /** `caption` gives null when the reader has switched the button off. */
  constructor(
    postAt: (node: Node) => Post | undefined,
    caption: () => string | null,
    signal: AbortSignal,
  ) {
    this.#caption = caption;
    this.#button.append(flame());
    this.#host.toggleAttribute("data-floating", true);
    const onPointerOver = (event: Event): void => {
      const [target] = event.composedPath();
      clearTimeout(this.#timer);
      if (event.target === this.#host || !(target instanceof Node)) return;
      this.pointedAt = postAt(target);
      this.#timer = window.setTimeout(() => this.#showFor(this.pointedAt), REST_MS);
    };
    const hide = (): void => this.#showFor(undefined);
    const options = { capture: true, passive: true, signal };
    document.addEventListener("pointerover", onPointerOver, options);
    document.addEventListener("scroll", hide, options);
    signal.addEventListener("abort", hide);
  }

  #showFor(post: Post | undefined): void {
    clearTimeout(this.#timer);
    const caption = post?.element.isConnected && !post.hasLabel && this.#caption();
    this.#shownFor = post;
    if (!post || !caption) {
      this.#host.remove();
      return;
    }
    const { top, right } = post.element.getBoundingClientRect();
    const { clientWidth } = document.documentElement;
    this.#button.style.top = `${Math.max(top - 2, 0)}px`;
    this.#button.style.left = `${Math.min(right, clientWidth - SIZE)}px`;
    this.#button.ariaLabel = caption;
    this.#button.title = caption;
    if (!this.#host.isConnected) document.documentElement.append(this.#host);
  }

  #press(): void {
    const post = this.#shownFor;
    this.#showFor(undefined);
    post?.inspect();
  }
}
