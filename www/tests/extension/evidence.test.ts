// The evidence log, and the promise that nothing else is kept or sent.
import assert from "node:assert/strict";
import { createHash } from "node:crypto";
import { test } from "node:test";
import type { Page } from "playwright-core";
import { serve } from "../support/server.js";
import { downloaded, rowsOf } from "./support/downloads.js";
import { feed, MIRRORS } from "./support/mirrors.js";
import { ABUSIVE, ORDINARY, WITH_MARKUP } from "./support/posts.js";
import { readerForThisFile } from "./support/session.js";

const reader = await readerForThisFile();

async function erase(log: Page): Promise<void> {
  await log.getByRole("button", { name: "Erase all" }).click();
  await log.getByText("Nothing saved.").waitFor();
}

/** All that the extension's storage areas and database hold. */
function everythingStored(): Promise<string> {
  return reader.welcome.evaluate(async () => {
    const contents: unknown[] = [{ ...localStorage }, await caches.keys()];
    for (const area of ["local", "sync", "session"] as const)
      contents.push(await chrome.storage[area].get());
    for (const { name = "" } of await indexedDB.databases()) {
      const opening = indexedDB.open(name);
      await new Promise((done) => opening.addEventListener("success", done));
      for (const store of opening.result.objectStoreNames) {
        const reading = opening.result.transaction(store).objectStore(store).getAll();
        await new Promise((done) => reading.addEventListener("success", done));
        contents.push(reading.result);
      }
      opening.result.close();
    }
    return JSON.stringify(contents);
  });
}

test("each site's author, link and time are saved with the text and its hash", async () => {
  const mirrors = Object.values(MIRRORS);
  const started = new Date().toISOString();
  for (const mirror of mirrors) {
    await (await reader.visit(mirror.url, feed(mirror, [ABUSIVE, ORDINARY]))).saveEvidence();
  }
  const log = await reader.open("evidence");
  const rows = rowsOf(await downloaded(log, "Export CSV"));
  assert.deepEqual(
    rows.map(({ author, link, posted_at, page }) => [
      author?.replace(/^'/, ""),
      link,
      posted_at,
      page,
    ]),
    mirrors.map(({ url, shows }) => [shows.author, shows.link, shows.postedAt, url]),
  );
  const hash = createHash("sha256").update(ABUSIVE).digest("hex");
  for (const { text, verdict, sha256, saved_at = "" } of rows) {
    assert.deepEqual([text, verdict, sha256], [ABUSIVE, "flagged", hash]);
    assert.ok(saved_at >= started);
  }
  await log.getByRole("button", { name: "Remove" }).first().click();
  await log.getByText("5 saved posts").waitFor();
  await erase(log);
});

test("markup and formulas in a post stay text in the label, the log and both exports", async () => {
  const card = feed(MIRRORS.x, [WITH_MARKUP]).replace("/account_1/status/1", "javascript:alert(3)");
  await reader.store({ blockWords: ["<script>alert(2)</script>"] });
  const tab = await reader.visit(MIRRORS.x.url, card);
  await tab.press("Show");
  await tab.saveEvidence();
  assert.match(await tab.labels.innerText(), /<script>alert\(2\)<\/script>/);

  const log = await reader.open("evidence");
  const [row] = rowsOf(await downloaded(log, "Export CSV"));
  assert.deepEqual([row?.text, row?.link], [`'${WITH_MARKUP}`, ""]);
  const printable = await reader.context.newPage();
  await printable.setContent(await downloaded(log, "Export printable page"));
  for (const page of [log, printable]) {
    assert.equal(await page.locator("blockquote").textContent(), WITH_MARKUP);
    assert.equal(await page.locator("li :is(img, script, a)").count(), 0);
  }
  await erase(log);
});

test("nothing that was read is stored until the reader asks, and erasing removes it", async () => {
  const tab = await reader.visitX([ABUSIVE, ORDINARY]);
  const trace = /कुतिया|मौसम|account_|x\.com\/home/;
  await tab.press("Show");
  assert.doesNotMatch(await everythingStored(), trace);
  await tab.saveEvidence();
  assert.match(await everythingStored(), trace);
  await erase(await reader.open("evidence"));
  assert.doesNotMatch(await everythingStored(), trace);
});

test("no page makes a request, and the background cannot", async (context) => {
  reader.requests.length = 0;
  const tab = await reader.visitX([ABUSIVE]);
  await tab.saveEvidence();
  for (const page of ["popup", "options", "evidence", "welcome"] as const) await reader.open(page);
  const outside = reader.requests.filter((url) => !url.startsWith("chrome-extension:"));
  assert.deepEqual(outside, [MIRRORS.x.url]);

  const server = await serve(reader.extensionFolder);
  context.after(() => server.close());
  await assert.rejects(
    reader.background.evaluate((url) => fetch(url, { mode: "no-cors" }), server.url),
    /fetch/,
  );
  assert.deepEqual(server.requests, []);
});
