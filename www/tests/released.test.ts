// Files of every released format, and the wasm build that each one brings in.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import { setTimeout as pause } from "node:timers/promises";
import { load } from "pehra";
import { load as loadInWorker } from "pehra/worker";
import type { Page } from "playwright-core";
import { launchChromium } from "./support/browser.js";
import { assertResultsMatch } from "./support/native.js";
import { openPackage } from "./support/package-page.js";
import { REPOSITORY } from "./support/paths.js";
import { ABUSIVE } from "./support/posts.js";
import { pipelineModel, RELEASED_MODELS, RELEASED_POSTS } from "./support/released.js";
import { serve } from "./support/server.js";

const LEAN = "pehra_relaxed.wasm";
const FULL = "pehra_full_gzip.bin";

const server = await serve(join(REPOSITORY, "www/package"));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  server.close();
});

async function newPage(context: TestContext, entry?: string): Promise<Page> {
  server.requests.length = 0;
  const page = await openPackage(browser, server, { entry });
  context.after(() => page.close());
  return page;
}

function classifyOn(page: Page, path: string) {
  server.interceptOnce(/chosen\.pehra$/, (_request, response) => response.end(readFileSync(path)));
  return page.evaluate(
    async (posts) => (await pehra.load({ model: "chosen.pehra" })).classify(posts),
    RELEASED_POSTS,
  );
}

function buildsRequested(): string[] {
  return server.requests.flatMap((path) => path.match(/\w+\.(?:wasm|bin)$/) ?? []);
}

for (const { name, path, isPipeline, results } of RELEASED_MODELS) {
  test(`${name}: Node gives the native tool's results`, async () => {
    const pehra = await load({ model: path });
    assertResultsMatch(await pehra.classify(RELEASED_POSTS), results);
    assert.equal(pehra.info.kind === "pipeline", isPipeline);
  });

  test(`${name}: Chromium gives the native tool's results`, async (context) => {
    assertResultsMatch(await classifyOn(await newPage(context), path), results);
    assert.equal(buildsRequested().includes(FULL), isPipeline);
  });
}

test("the default model brings in the relaxed SIMD build and no other", async (context) => {
  const page = await newPage(context);
  await page.evaluate(async () => (await pehra.load()).dispose());
  assert.deepEqual(buildsRequested(), [LEAN]);
});

test("the wasm is requested before the model answers", { timeout: 30_000 }, async (context) => {
  const page = await newPage(context);
  server.interceptOnce(/default\.pehra$/, () => undefined);
  const requests = [/default\.pehra$/, /\.wasm$/].map((file) => page.waitForRequest(file));
  await page.evaluate(() => void pehra.load());
  await assert.doesNotReject(Promise.all(requests));
});

test("a pipeline model opens in the worker, in Node and in Chromium", async (context) => {
  const { path, results } = pipelineModel();
  const inNode = await loadInWorker({ model: path });
  context.after(() => inNode.dispose());
  assertResultsMatch(await inNode.classify(RELEASED_POSTS), results);
  assertResultsMatch(await classifyOn(await newPage(context, "dist/worker/web.js"), path), results);
});

test("a pipeline model runs beside the default one", async () => {
  const { path, results } = pipelineModel();
  const [bundled, pipeline] = await Promise.all([load(), load({ model: readFileSync(path) })]);
  assertResultsMatch(await pipeline.classify(RELEASED_POSTS), results);
  pipeline.dispose();
  assert.equal((await bundled.classify(ABUSIVE)).verdict, "flagged");
});

test("a pipeline model is recognised when its header arrives in pieces", async () => {
  const { path, results } = pipelineModel();
  const file = readFileSync(path);
  server.interceptOnce(/slow\.pehra$/, async (_request, response) => {
    for (let start = 0; start < 100; start += 10) {
      response.write(file.subarray(start, start + 10));
      await pause(5);
    }
    response.end(file.subarray(100));
  });
  const pehra = await load({ model: `${server.url}slow.pehra` });
  assertResultsMatch(await pehra.classify(RELEASED_POSTS), results);
});

test("a missing or broken full build is named, and tried again", async (context) => {
  const { path, results } = pipelineModel();
  const page = await newPage(context);
  const whole = readFileSync(join(REPOSITORY, "www/package/wasm", FULL));
  for (const [status, body] of [
    [404, ""],
    [200, "<!doctype html><title>Sign in</title>"],
    [200, whole.subarray(0, whole.length / 2)],
  ] as const) {
    server.interceptOnce(/pehra_full_/, (_request, response) =>
      response.writeHead(status).end(body),
    );
    await assert.rejects(classifyOn(page, path), /PehraError: Could not \w+ \S+pehra_full_/);
  }
  assertResultsMatch(await classifyOn(page, path), results);
});
