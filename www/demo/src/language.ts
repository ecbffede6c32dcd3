// English or Hindi. The choice lives in the address, so it can be shared and needs no storage.
import { onClick } from "./dom.js";
import { en } from "./strings/en.js";
import { hi } from "./strings/hi.js";
import { PAGE_IN_HINDI } from "./strings/page-hi.js";

/** index.html is written in English, and marks what to translate with `data-text`. */
const english = new Map(
  [...document.querySelectorAll<HTMLElement>("[data-text]")].map((element) => [
    element,
    element.textContent,
  ]),
);
const asked = new URLSearchParams(location.search).get("lang") ?? navigator.language;
let inHindi = /^hi\b/.test(asked);

export function strings(): typeof en {
  return inHindi ? hi : en;
}

/** A label, score or category in the reader's words. A dropped model's own stay as they are. */
export function term(key: string): string {
  const terms: Record<string, string> = strings().terms;
  return Object.hasOwn(terms, key) ? (terms[key] as string) : key;
}

export function onLanguage(changed: () => void): void {
  const button = onClick("language", () => {
    inHindi = !inHindi;
    const url = new URL(location.href);
    url.searchParams.set("lang", strings().code);
    history.replaceState(null, "", url);
    translatePage(button);
    changed();
  });
  translatePage(button);
}

function translatePage(button: HTMLElement): void {
  document.documentElement.lang = strings().code;
  for (const [element, text] of english) {
    element.textContent = (inHindi && PAGE_IN_HINDI[element.dataset.text ?? ""]) || text;
  }
  const other = inHindi ? en : hi;
  button.lang = other.code;
  button.textContent = other.language;
}
