// Measures the packed extension once, and prints JSON in ms and MB. Takes the feed's length.
import { setTimeout } from "node:timers/promises";
import type { Browser, Page } from "playwright-core";
import { MIRRORS } from "../support/mirrors.js";
import { Reader } from "../support/reader.js";
import { hasLoaded, hasScrolled, scrolling, serveEndlessFeed, serveWholeFeed } from "./feeds.js";
import { extensionMemory, longestTracedTask, startTracing, tabMemory } from "./probes.js";

type ServeFeed = (reader: Reader, posts: number) => void;

const POSTS = Number(process.argv[2] ?? 2000);
/** Lets the browser finish with the last page, so that its work is not timed as the next one's. */
const SETTLING_MS = 1500;

const reader = await Reader.launch({
  viewport: { width: 1280, height: 800 },
  args: ["--js-flags=--expose-gc"],
});
await reader.welcome.close();
const browser = reader.context.browser() as Browser;

/** Gives the time from the document's arrival to the first frame with every post judged. */
async function firstScreen(serveFeed: ServeFeed, { isCold = false } = {}): Promise<[Page, number]> {
  serveFeed(reader, POSTS);
  const page = await reader.context.newPage();
  if (isCold) await reader.stopBackground();
  await setTimeout(SETTLING_MS);
  await page.goto(MIRRORS.x.url);
  await page.waitForFunction("window.firstScreenAt", undefined, { polling: 250 });
  const arrival = 'performance.getEntriesByType("navigation")[0].responseEnd';
  return [page, await page.evaluate<number>(`firstScreenAt - ${arrival}`)];
}

async function memory(page: Page): Promise<number> {
  await reader.background.evaluate("gc()");
  return (await extensionMemory(browser)) + (await tabMemory(page));
}

/** `halfway` and `end` are expressions that say how far the reader has scrolled. */
async function measure(serveFeed: ServeFeed, halfway: string, end: string) {
  const [coldPage, cold] = await firstScreen(serveFeed, { isCold: true });
  await coldPage.close();
  const [warmPage, warm] = await firstScreen(serveFeed);
  await warmPage.close();

  await startTracing(browser);
  const [page] = await firstScreen(serveFeed);
  await page.evaluate(scrolling(halfway));
  const memoryHalfway = await memory(page);
  await page.evaluate(scrolling(end));
  const memoryAtEnd = await memory(page);
  const longestTask = await longestTracedTask(browser);
  await page.close();
  return { cold, warm, longestTask, memory: memoryAtEnd, growth: memoryAtEnd - memoryHalfway };
}

try {
  const endless = await measure(serveEndlessFeed, hasLoaded(POSTS / 2), hasLoaded(POSTS));
  const whole = await measure(serveWholeFeed, hasScrolled(0.5), hasScrolled(1));
  console.log(JSON.stringify({ endless, whole }));
} finally {
  await reader.close();
}
