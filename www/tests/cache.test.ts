// The package's model cache, in Chromium.
import assert from "node:assert/strict";
import { cpSync, readFileSync, writeFileSync } from "node:fs";
import { join } from "node:path";
import { after, type TestContext, test } from "node:test";
import type { LoadOptions } from "pehra";
import { launchChromium } from "./support/browser.js";
import { openPackage } from "./support/package-page.js";
import { modelPath, REPOSITORY } from "./support/paths.js";
import { ABUSIVE } from "./support/posts.js";
import { scratchFolder } from "./support/scratch.js";
import { serve } from "./support/server.js";

/** Chromium trusts 127.0.0.1, so the test's server gets a second name that it does not. */
const INSECURE_HOST = "insecure.test";
const SVM = readFileSync(modelPath("svm"));
const MINE = { model: "mine.pehra" };

const browser = await launchChromium([
  `--host-resolver-rules=MAP ${INSECURE_HOST} 127.0.0.1`,
  "--no-proxy-server",
]);
after(() => browser.close());

/** A site with the package and a model of its own, open in a fresh profile. */
async function visit(context: TestContext, host = "127.0.0.1") {
  const folder = scratchFolder(context);
  cpSync(join(REPOSITORY, "www/package"), folder, { recursive: true });
  const publish = (bytes: Uint8Array) => writeFileSync(join(folder, MINE.model), bytes);
  publish(SVM);
  const server = await serve(folder, { storable: true });
  const page = await openPackage(browser, server, { url: server.url.replace("127.0.0.1", host) });
  context.after(async () => {
    await page.close();
    server.close();
  });

  /** Which model came, or which error, and whether the server was asked for the whole file. */
  async function load(options: Pick<LoadOptions, "cache"> & { model?: string }): Promise<string> {
    server.downloads.length = 0;
    const outcome = await page.evaluate(
      async ({ options, post }) => {
        try {
          const model = await pehra.load(options);
          await model.classify(post);
          model.dispose();
          return model.info.name;
        } catch (error) {
          return (error as { code: string }).code;
        }
      },
      { options, post: ABUSIVE },
    );
    const downloaded = server.downloads.some((path) => path.includes(".pehra"));
    return downloaded ? `${outcome}, downloaded` : outcome;
  }
  const saved = () =>
    page.evaluate(async () => {
      const keys = await (await caches.open("pehra-models")).keys();
      return keys.map(({ url }) => url.split("/").at(-1));
    });
  const plant = (url: string, bytes: Uint8Array) =>
    page.evaluate(
      async ({ url, base64 }) => {
        const body = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        await (await caches.open("pehra-models")).put(url, new Response(body));
      },
      { url, base64: Buffer.from(bytes).toString("base64") },
    );
  return { page, server, publish, load, saved, plant };
}

test("the bundled model replaces an older release's, then loads with no server", async (context) => {
  const { server, load, saved, plant } = await visit(context);
  await plant("models/default.pehra", SVM);
  assert.equal(await load({}), "default, downloaded");
  server.close();
  assert.equal(await load({}), "default");
  assert.deepEqual(await saved(), ["default.pehra"]);
});

test("a model at a URL is reused until the file changes, whatever HTTP caching allows", async (context) => {
  const { server, publish, load } = await visit(context);
  server.interceptOnce(/mine/, (_request, response) =>
    response.writeHead(200, { "cache-control": "max-age=86400" }).end(SVM),
  );
  assert.equal(await load(MINE), "svm, downloaded");
  assert.equal(await load(MINE), "svm");
  // Some hosts ignore a range, and send the whole file.
  server.interceptOnce(/mine/, (_request, response) => response.end(SVM));
  assert.equal(await load(MINE), "svm");
  publish(readFileSync(modelPath("mbert")));
  assert.equal(await load(MINE), "mbert, downloaded");
});

test("with no server to confirm it, only an immutable model is reused", async (context) => {
  const { server, load } = await visit(context);
  await load(MINE);
  server.close();
  assert.equal(await load(MINE), "unreadable");
  assert.equal(await load({ ...MINE, cache: "immutable" }), "svm");
});

test("a damaged copy is replaced, and a broken download is not kept", async (context) => {
  const { publish, load, saved, plant } = await visit(context);
  const cut = SVM.subarray(0, 100_000);
  await plant(MINE.model, cut);
  assert.equal(await load(MINE), "svm, downloaded");
  assert.equal(await load(MINE), "svm");
  publish(cut);
  assert.equal(await load({ model: "mine.pehra?cut" }), "bad-model, downloaded");
  assert.deepEqual(await saved(), [MINE.model]);
});

test("nothing is kept with `cache: false`, or when the server says no-store", async (context) => {
  const { server, load, saved } = await visit(context);
  assert.equal(await load({ ...MINE, cache: false }), "svm, downloaded");
  server.interceptOnce(/mine/, (_request, response) =>
    response.writeHead(200, { "cache-control": "private, no-store" }).end(SVM),
  );
  assert.equal(await load(MINE), "svm, downloaded");
  assert.deepEqual(await saved(), []);
});

test("only the four newest models are kept", async (context) => {
  const { load, saved } = await visit(context);
  const releases = [1, 2, 3, 4, 5].map((release) => `mine.pehra?${release}`);
  for (const model of releases) await load({ model });
  assert.deepEqual(await saved(), releases.slice(1));
});

test("a model loads when the cache is full", async (context) => {
  const { page, server, load, saved } = await visit(context);
  const devtools = await page.context().newCDPSession(page);
  const { origin } = new URL(server.url);
  await devtools.send("Storage.overrideQuotaForOrigin", { origin, quotaSize: 100_000 });
  assert.equal(await load(MINE), "svm, downloaded");
  assert.deepEqual(await saved(), []);
});

test("a model loads on an insecure origin, which has no cache", async (context) => {
  const { page, load } = await visit(context, INSECURE_HOST);
  assert.equal(await page.evaluate(() => "caches" in globalThis), false);
  assert.equal(await load(MINE), "svm, downloaded");
});

test("a model loads where touching the cache throws, as in a sandboxed frame", async (context) => {
  const { page, load } = await visit(context);
  await page.evaluate(`Object.defineProperty(globalThis, "caches", {
    get() { throw new DOMException("Storage is barred.", "SecurityError"); }
  }) && null`);
  assert.equal(await load(MINE), "svm, downloaded");
});
