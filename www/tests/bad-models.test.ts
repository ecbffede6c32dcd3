// Each wasm build names what is wrong with a file, and carries on.
import assert from "node:assert/strict";
import { readFileSync } from "node:fs";
import { join } from "node:path";
import { after, test } from "node:test";
import { load } from "pehra";
import { launchChromium } from "./support/browser.js";
import { openPackage } from "./support/package-page.js";
import { modelPath, REPOSITORY } from "./support/paths.js";
import { ABUSIVE } from "./support/posts.js";
import { pipelineModel } from "./support/released.js";
import { serve } from "./support/server.js";

const server = await serve(join(REPOSITORY, "www/package"));
const browser = await launchChromium();
after(async () => {
  await browser.close();
  server.close();
});

function spoiled(model: Buffer): [fault: string, file: Uint8Array, message: RegExp][] {
  const altered = model.map((byte, index) => (index === model.length - 1 ? ~byte : byte));
  const newer = model.toString("latin1").replace(/(?<=format_version\\":)\d/g, "9");
  return [
    ["empty", new Uint8Array(), /not a .*model/i],
    ["a web page", Buffer.from("<!doctype html><title>Not found</title>"), /not a .*model/i],
    ["cut in its header", model.subarray(0, 100), /cut|truncated|incomplete/i],
    ["cut at its end", model.subarray(0, -1), /cut|truncated|incomplete/i],
    ["altered", altered, /altered|checksum|damaged/i],
    ["newer", Buffer.from(newer, "latin1"), /format version 9.*update Pehra/],
  ];
}

function served(file: Uint8Array): string {
  server.interceptOnce(/chosen\.pehra$/, (_request, response) => response.end(file));
  return `${server.url}chosen.pehra`;
}

const MODELS = { "an SVM": () => modelPath("svm"), "a pipeline": () => pipelineModel().path };

for (const [kind, pathOf] of Object.entries(MODELS)) {
  test(`Node refuses ${kind} that is spoiled, and judges as before`, async () => {
    const good = readFileSync(pathOf());
    const earlier = await load({ model: good });
    const expected = await earlier.classify(ABUSIVE);
    for (const [fault, model, message] of spoiled(good)) {
      const error = { name: "PehraError", code: "bad-model", message };
      await assert.rejects(load({ model }), error, fault);
      for (const pehra of [earlier, await load({ model: good })]) {
        assert.deepEqual(await pehra.classify(ABUSIVE), expected, fault);
      }
    }
  });

  test(`Chromium refuses ${kind} that is spoiled, and judges as before`, async (context) => {
    const good = readFileSync(pathOf());
    const page = await openPackage(browser, server);
    context.after(() => page.close());
    const loadGood = () =>
      page.evaluateHandle((model) => pehra.load({ model, cache: false }), served(good));
    const earlier = await loadGood();
    const judge = (model: typeof earlier) =>
      model.evaluate((loaded, post) => loaded.classify(post), ABUSIVE);
    const expected = await judge(earlier);
    for (const [fault, file, message] of spoiled(good)) {
      const failure = await page.evaluate(
        (model) =>
          pehra.load({ model, cache: false }).catch(({ code, message }) => `${code}: ${message}`),
        served(file),
      );
      assert.match(String(failure), /^bad-model: /, fault);
      assert.match(String(failure), message, fault);
      for (const model of [earlier, await loadGood()]) {
        assert.deepEqual(await judge(model), expected, fault);
      }
    }
  });
}

test("a post over the limit is refused, and the model carries on", async () => {
  const pehra = await load({ model: modelPath("svm") });
  const refusal = { name: "PehraError", code: "unclassifiable", message: /16 MiB/ };
  await assert.rejects(pehra.classify("a".repeat(2 ** 24 + 1)), refusal);
  assert.equal((await pehra.classify(ABUSIVE)).verdict, "flagged");
});
