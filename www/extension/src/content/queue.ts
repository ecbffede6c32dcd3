// Posts waiting for a verdict: those on screen first, then those near it, then the rest. The rest
// are judged too, because a screen reader or a search of the page can reach them without scrolling.
import type { Post } from "./post.js";

/** Small enough that a post which scrolls into view never waits long behind a batch. */
const ON_SCREEN_BATCH = { posts: 8, characters: 1500 };
const OFF_SCREEN_BATCH = { posts: 3, characters: 300 };
const NEAR = "150% 0px";

/** The waiting posts that lie within a margin of the screen. */
class Zone {
  readonly posts = new Set<Post>();
  readonly observer: IntersectionObserver;
  /** False until the browser has laid out the newest arrivals. */
  hasReported = false;

  constructor(margin: string, postAt: WeakMap<Element, Post>) {
    const update = (entries: IntersectionObserverEntry[]): void => {
      this.hasReported = true;
      for (const { target, isIntersecting } of entries) {
        const post = postAt.get(target);
        if (post && isIntersecting) this.posts.add(post);
        else if (post) this.posts.delete(post);
      }
    };
    // `scrollMargin` does for a scrolling panel, such as a chat, what `rootMargin` does for the page.
    const margins = { rootMargin: margin, scrollMargin: margin };
    this.observer = new IntersectionObserver(update, margins);
  }
}

export class Queue {
  readonly #isHinted: (post: Post) => boolean;
  readonly #landmarks = new Map<Post, Element>();
  readonly #postAt = new WeakMap<Element, Post>();
  readonly #onScreen = new Zone("0px", this.#postAt);
  readonly #near = new Zone(NEAR, this.#postAt);

  constructor(isHinted: (post: Post) => boolean) {
    this.#isHinted = isHinted;
  }

  add(post: Post): void {
    if (this.#landmarks.has(post)) return;
    if (this.#landmarks.size === 0) this.#onScreen.hasReported = false;
    const { landmark } = post;
    this.#landmarks.set(post, landmark);
    this.#postAt.set(landmark, post);
    for (const zone of [this.#onScreen, this.#near]) zone.observer.observe(landmark);
  }

  /** False if the post was not waiting. */
  delete(post: Post): boolean {
    const landmark = this.#landmarks.get(post);
    if (!landmark) return false;
    for (const zone of [this.#onScreen, this.#near]) {
      zone.observer.unobserve(landmark);
      zone.posts.delete(post);
    }
    this.#postAt.delete(landmark);
    return this.#landmarks.delete(post);
  }

  /** The posts stay in the queue until they are deleted, so a lost request loses none of them. */
  nextBatch(): Post[] {
    const onScreen = [...this.#onScreen.posts];
    const hinted = onScreen.filter(this.#isHinted);
    if (onScreen.length > 0) return batchOf(hinted.length > 0 ? hinted : onScreen, ON_SCREEN_BATCH);
    // Until then the first posts are the best guess, and the model need not sit idle.
    if (!this.#onScreen.hasReported) return batchOf(this.#landmarks.keys(), ON_SCREEN_BATCH);
    const { posts: near } = this.#near;
    return batchOf(near.size > 0 ? near : this.#landmarks.keys(), OFF_SCREEN_BATCH);
  }
}

function batchOf(posts: Iterable<Post>, limit: typeof ON_SCREEN_BATCH): Post[] {
  const batch: Post[] = [];
  let characters = 0;
  for (const post of posts) {
    characters += post.text.length;
    if (batch.length > 0 && characters > limit.characters) break;
    if (batch.push(post) === limit.posts) break;
  }
  return batch;
}
