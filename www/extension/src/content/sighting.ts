// Who wrote a post, when and where, as far as the page shows it. Read only when the reader asks.
import type { Sighting } from "../shared/database.js";
import type { Detail, Site } from "../shared/sites.js";
import type { Post } from "./post.js";
import { closest } from "./tree.js";

const CARD = "article, li, [role=article], [role=listitem], [role=row], [itemprop=comment]";
const AUTHOR = { selector: "[rel~=author], [itemprop=author], .author" };
const LINK = { selector: "a:has(time), a[rel~=bookmark]", attribute: "href" };
const TIME = { selector: "time[datetime]", attribute: "datetime" };

export function cardAround(element: Element, site: Site): Element | null {
  return (site.card && closest(element, site.card)) || closest(element, CARD);
}

export function sightingOf({ element, text, ruling }: Post, site: Site): Sighting {
  const card = cardAround(element, site);
  const find = (...details: (Detail | undefined)[]): string => {
    if (!card) return "";
    // A quoted post or a reply has a card of its own, and a link in the text is not the post's.
    const isOwn = (found: Element): boolean =>
      cardAround(found, site) === card && !element.contains(found);
    const values = details.flatMap((detail) =>
      detail
        ? matchesIn(card, detail)
            .filter(isOwn)
            .map((found) => valueIn(found, detail))
        : [],
    );
    return values.find((value) => value !== "") ?? "";
  };
  return {
    text,
    author: find(site.author, AUTHOR),
    link: webAddress(find(site.link, LINK)),
    postedAt: find(site.time, TIME),
    page: location.href,
    judgement: ruling?.judgement ?? { by: "nothing" },
  };
}

function matchesIn(card: Element, { selector }: Detail): Element[] {
  return [...(card.matches(selector) ? [card] : []), ...card.querySelectorAll(selector)];
}

function valueIn(element: Element, { attribute, pattern }: Detail): string {
  const written = (attribute ? element.getAttribute(attribute) : element.textContent) ?? "";
  return (pattern ? (pattern.exec(written)?.[1] ?? "") : written).trim();
}

function webAddress(href: string): string {
  if (href === "" || !URL.canParse(href, document.baseURI)) return "";
  const url = new URL(href, document.baseURI);
  return /^https?:$/.test(url.protocol) ? url.href : "";
}
