// What Pehra knows of each site. These are hints: the finder works when none of them matches.

/** Where a detail is written: in an element's text or attribute, cut down by a pattern's group. */
export interface Detail {
  selector: string;
  attribute?: string;
  pattern?: RegExp;
}

export interface Site {
  /** Names the site in stored settings. */
  id: string;
  name: string;
  /** Match patterns. */
  origins: string[];
  /** Holds one post's whole text. */
  text?: string;
  /** Never holds a post. */
  skip?: string;
  /** Holds a post's text together with its author, link and time. */
  card?: string;
  author?: Detail;
  link?: Detail;
  time?: Detail;
}

export const SITES: Site[] = [
  {
    id: "x",
    name: "X",
    origins: ["https://*.x.com/*", "https://*.twitter.com/*"],
    text: "[data-testid=tweetText], [data-testid=UserDescription]",
    card: "article, div[role=link]",
    author: { selector: "[data-testid=User-Name] a", attribute: "href", pattern: /([^/]+)$/ },
  },
  {
    id: "youtube",
    name: "YouTube",
    origins: ["https://*.youtube.com/*"],
    text: "#content-text, yt-live-chat-text-message-renderer #message",
    skip: "#movie_player, #masthead, #guide, #related, ytd-rich-item-renderer, ytd-video-renderer",
    card: "ytd-comment-view-model, ytd-comment-renderer, yt-live-chat-text-message-renderer",
    author: { selector: "#author-text, #author-name" },
    link: { selector: "a[href*='lc=']", attribute: "href" },
  },
  {
    id: "instagram",
    name: "Instagram",
    origins: ["https://*.instagram.com/*"],
    text: "h1[dir=auto], :is(h2, h3) + div > span[dir=auto]",
    card: "li, article, div:has(> div a[href*='/c/'] time):has(> div > span[dir=auto])",
    author: { selector: "a[href^='/']", attribute: "href", pattern: /^\/([^/]+)\/$/ },
  },
  {
    id: "facebook",
    name: "Facebook",
    origins: ["https://*.facebook.com/*"],
    text: "[data-ad-preview=message], [data-ad-comet-preview=message], span[lang][dir=auto]",
    card: "[role=article], [aria-posinset]",
    author: { selector: ":is(h2, h3, h4) a, a[role=link] span[dir=auto]" },
    link: {
      selector: "a[href*='comment_id='][href*='/posts/'], a[href*='/posts/']",
      attribute: "href",
    },
  },
  {
    id: "reddit",
    name: "Reddit",
    origins: ["https://*.reddit.com/*"],
    text: "[slot=comment], [slot=text-body], shreddit-post [slot=title], .usertext-body",
    card: "shreddit-comment, shreddit-post, [data-permalink]",
    author: { selector: "[author]", attribute: "author" },
    link: { selector: "[permalink]", attribute: "permalink" },
  },
  {
    id: "whatsapp",
    name: "WhatsApp Web",
    origins: ["https://web.whatsapp.com/*"],
    text: "[data-pre-plain-text] span[dir]:not(span[dir] *)",
    skip: ".message-out, [data-id^=true_]",
    card: "[role=row]",
    author: {
      selector: "[data-pre-plain-text]",
      attribute: "data-pre-plain-text",
      pattern: /\] (.*):/,
    },
    time: {
      selector: "[data-pre-plain-text]",
      attribute: "data-pre-plain-text",
      pattern: /\[(.*?)\]/,
    },
  },
];

/** The host that a match pattern names, with its wildcard if it has one. */
export function hostOf(origin: string): string {
  return origin.split("/")[2] ?? "*";
}

export function siteAt(hostname: string): Site {
  const covers = (host: string): boolean =>
    host.startsWith("*.") ? `.${hostname}`.endsWith(host.slice(1)) : host === hostname;
  const known = SITES.find((site) => site.origins.map(hostOf).some(covers));
  return known ?? siteWithId(hostname);
}

/** Any other site's id is its host name. */
export function siteWithId(id: string): Site {
  const isKnown = (site: Site): boolean => site.id === id;
  return SITES.find(isKnown) ?? { id, name: id, origins: [`*://${id}/*`] };
}
