// The feeds that are timed, all with X's structure.
import { readFileSync } from "node:fs";
import { required } from "../../support/paths.js";
import { rowsOf } from "../support/downloads.js";
import { cards, MIRRORS } from "../support/mirrors.js";
import { ABUSIVE, ABUSIVE_HINGLISH } from "../support/posts.js";

import type { Reader } from "../support/reader.js";

const PAGE_OF_POSTS = 20;
const ABUSIVE_EVERY = 5;
const SENTENCES = rowsOf(
  readFileSync(required("models/text/everyday-train.csv", "restore it from git"), "utf8"),
).map(({ text }) => text ?? "");

let written = 0;

/** Two sentences, never the same two, so that no cache can answer for the model. */
function freshPost(): string {
  const n = written++;
  const sentence = (index: number): string => SENTENCES[index % SENTENCES.length] ?? "";
  const abuse = n % 2 === 0 ? ABUSIVE : ABUSIVE_HINGLISH;
  const first = sentence(n * 7);
  const lap = Math.floor(n / SENTENCES.length);
  return `${first} ${sentence(n * 11 + lap + 1)} ${n % ABUSIVE_EVERY === 1 ? abuse : ""}`;
}

function freshCards(count: number): string {
  return cards(MIRRORS.x, Array.from({ length: count }, freshPost), written);
}

/** Notes the first frame in which no post on screen is waiting for its verdict. */
const SCREEN_WATCH = `<script>
  function isScreenJudged() {
    let any = false;
    for (let y = 0; y < innerHeight; y += 40) {
      const post = document.elementFromPoint(innerWidth / 2, y)?.closest("article")?.querySelector("[data-post]");
      if (post && (post.dataset.pehra ?? "pending") === "pending") return false;
      if (post?.closest("[data-pehra-unscanned]")) return false;
      any ||= Boolean(post);
    }
    return any;
  }
  (function eachFrame() {
    if (isScreenJudged()) window.firstScreenAt = performance.now();
    else requestAnimationFrame(eachFrame);
  })();
</script>`;

/** Every post arrives in the document itself. */
export function serveWholeFeed(reader: Reader, count: number): void {
  reader.serve(MIRRORS.x.url, `${SCREEN_WATCH}<main id="feed">${freshCards(count)}</main>`);
}

/** Fetches a page of posts as the reader nears the end, and like X keeps only the last few pages. */
export function serveEndlessFeed(reader: Reader, count: number): void {
  const loader = `<script>
    let loaded = ${PAGE_OF_POSTS}, request;
    addEventListener("scroll", () => {
      if (request || loaded >= ${count} || document.body.scrollHeight - scrollY > 3 * innerHeight) return;
      request = Object.assign(new XMLHttpRequest(), { responseType: "document" });
      request.open("GET", "?after=" + loaded);
      request.onload = () => {
        feed.append(...request.response.body.children);
        while (feed.children.length > ${3 * PAGE_OF_POSTS}) feed.firstElementChild.remove();
        loaded += ${PAGE_OF_POSTS};
        request = undefined;
      };
      request.send();
    });
  </script>`;
  reader.serve(
    MIRRORS.x.url,
    `${SCREEN_WATCH}<main id="feed">${freshCards(PAGE_OF_POSTS)}</main>${loader}`,
  );
  for (let after = PAGE_OF_POSTS; after < count; after += PAGE_OF_POSTS) {
    reader.serve(`${MIRRORS.x.url}?after=${after}`, freshCards(PAGE_OF_POSTS));
  }
}

/** An expression that scrolls a screen at a time, each once it is judged, until `isDone` holds. */
export function scrolling(isDone: string): string {
  return `new Promise((done) => (function eachFrame() {
    if (isScreenJudged()) scrollBy(0, innerHeight);
    dispatchEvent(new Event("scroll"));
    if (${isDone}) done();
    else requestAnimationFrame(eachFrame);
  })())`;
}

export function hasLoaded(posts: number): string {
  return `loaded >= ${posts}`;
}

export function hasScrolled(share: number): string {
  return `scrollY + innerHeight + 1 >= ${share} * document.body.scrollHeight`;
}
