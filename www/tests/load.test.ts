import assert from "node:assert/strict";
import { readFileSync, truncateSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import { after, test } from "node:test";
import { pathToFileURL } from "node:url";
import { gzipSync } from "node:zlib";
import { type LoadOptions, load, type ModelSource, type Progress } from "pehra";
import { modelPath } from "./support/paths.js";
import { ABUSIVE } from "./support/posts.js";
import { scratchFolder } from "./support/scratch.js";
import { serve, stallOnce } from "./support/server.js";

const path = modelPath("svm");
const bytes = readFileSync(path);
const expected = await (await load({ model: path })).classify(ABUSIVE);
const server = await serve(dirname(path));
const url = `${server.url}svm.pehra`;
after(() => server.close());

async function assertLoads(options: LoadOptions): Promise<void> {
  const pehra = await load(options);
  assert.deepEqual(await pehra.classify(ABUSIVE), expected);
  pehra.dispose();
}

const SOURCES: Record<string, ModelSource> = {
  "a relative path": relative(process.cwd(), path),
  "a file: URL": pathToFileURL(path),
  "a file: URL as a string": pathToFileURL(path).href,
  "an HTTP URL": url,
  "a view into a larger buffer": Buffer.concat([Buffer.from("pad"), bytes]).subarray(3),
  "an ArrayBuffer": new Uint8Array(bytes).buffer,
  "a Blob": new Blob([bytes]),
};
for (const [name, model] of Object.entries(SOURCES)) {
  test(`loads from ${name}`, () => assertLoads({ model }));
}

test("refuses a file too large for wasm before reading it", async (context) => {
  const model = join(scratchFolder(context), "film.pehra");
  writeFileSync(model, "");
  truncateSync(model, 3 * 2 ** 30);
  const onProgress = context.mock.fn();
  await assert.rejects(load({ model, onProgress }), { code: "bad-model", message: /over 1 GiB/ });
  assert.equal(onProgress.mock.callCount(), 0);
});

test("names a model that cannot be read", async () => {
  const cases: [string, RegExp][] = [
    [`${server.url}absent.pehra`, /absent\.pehra: HTTP 404/],
    ["absent.pehra", /absent\.pehra: ENOENT/],
    [dirname(path), /EISDIR/],
  ];
  for (const [model, message] of cases) {
    await assert.rejects(load({ model }), { code: "unreadable", message });
  }
});

test("reports a connection that breaks midway", async () => {
  server.interceptOnce(/svm/, (_request, response) => {
    response.writeHead(200, { "content-length": bytes.length });
    response.write(bytes.subarray(0, 1000), () => response.socket?.end());
  });
  await assert.rejects(load({ model: url }), { code: "unreadable" });
});

test("wrong arguments are a TypeError, not the default model", async () => {
  for (const options of [url, new URL(url), bytes, null, { model: 7 }, { model: null }]) {
    await assert.rejects(load(options as LoadOptions), TypeError);
  }
});

test("a wrong cache option is a TypeError that names it", async () => {
  const options: unknown = { cache: "forever" };
  await assert.rejects(load(options as LoadOptions), {
    name: "TypeError",
    message: /^cache must be .*"forever"/,
  });
});

test("progress rises to the file's size", async () => {
  const steps: Progress[] = [];
  await assertLoads({ model: url, onProgress: (step) => steps.push(step) });
  assert.ok(steps.length > 1);
  assert.ok(steps.every(({ loaded }, index) => loaded > (steps[index - 1]?.loaded ?? 0)));
  assert.deepEqual(steps.at(-1), { loaded: bytes.length, total: bytes.length });
});

test("progress has no total when the server compresses the file", async () => {
  const body = gzipSync(bytes);
  server.interceptOnce(/svm/, (_request, response) => {
    response
      .writeHead(200, { "content-encoding": "gzip", "content-length": body.length })
      .end(body);
  });
  const totals = new Set<number | null>();
  await assertLoads({ model: url, onProgress: ({ total }) => totals.add(total) });
  assert.deepEqual([...totals], [null]);
});

test("a signal cancels a download and closes the connection", { timeout: 10_000 }, async () => {
  const hungUp = stallOnce(server, /svm/);
  const cancel = new AbortController();
  const loading = load({ model: url, signal: cancel.signal, onProgress: () => cancel.abort() });
  await assert.rejects(loading, { name: "AbortError" });
  await hungUp;
});

test("a signal cancels reading a file, with the signal's reason", async () => {
  const cancel = new AbortController();
  const reason = new Error("changed my mind");
  const loading = load({ signal: cancel.signal, onProgress: () => cancel.abort(reason) });
  await assert.rejects(loading, (error) => error === reason);
});
