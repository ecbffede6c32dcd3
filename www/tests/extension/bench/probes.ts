// Reads time and memory from the browser.
import { readFileSync } from "node:fs";
import type { Browser, Page } from "playwright-core";

interface TraceEvent {
  name: string;
  dur?: number;
  pid: number;
  args?: { data?: { url?: string } };
}

export function startTracing(browser: Browser): Promise<void> {
  return browser.startTracing(undefined, { categories: ["devtools.timeline", "v8.execute"] });
}

/**
 * Ends the trace, giving the longest run of the extension's code on the page's thread, in ms. The
 * feeds use next to no promises, so all microtasks count as the extension's.
 */
export async function longestTracedTask(browser: Browser): Promise<number> {
  const events: TraceEvent[] = JSON.parse(String(await browser.stopTracing())).traceEvents;
  const scripted = events.filter(({ args }) => args?.data?.url?.endsWith("/content.js"));
  const [first] = scripted;
  if (!first) throw new Error("The trace shows no content script.");
  const microtasks = events.filter(
    ({ name, pid }) => name === "RunMicrotasks" && pid === first.pid,
  );
  return [...scripted, ...microtasks].reduce((most, { dur = 0 }) => Math.max(most, dur), 0) / 1000;
}

/** What the extension's process holds, in MB, counting its share of what it shares. */
export async function extensionMemory(browser: Browser): Promise<number> {
  const session = await browser.newBrowserCDPSession();
  const { processInfo } = await session.send("SystemInfo.getProcessInfo");
  await session.detach();
  const read = (id: number, file: string): string => readFileSync(`/proc/${id}/${file}`, "utf8");
  const own = processInfo.find(({ id }) => read(id, "cmdline").includes("--extension-process"));
  if (!own) throw new Error("The extension has no process.");
  return Number(/^Pss:\s+(\d+)/m.exec(read(own.id, "smaps_rollup"))?.[1]) / 1000;
}

/** The tab's live scripts and nodes, the site's own included, in MB. */
export async function tabMemory(page: Page): Promise<number> {
  const session = await page.context().newCDPSession(page);
  await session.send("HeapProfiler.collectGarbage");
  const { usedSize, embedderHeapUsedSize } = await session.send("Runtime.getHeapUsage");
  await session.detach();
  return (usedSize + embedderHeapUsedSize) / 1e6;
}
