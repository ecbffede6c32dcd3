// Retakes docs/demo.png from the built demo.
import { join } from "node:path";
import type { Page } from "playwright-core";
import { launchChromium } from "./support/browser.js";
import { DemoPage, serveDemo } from "./support/demo-page.js";
import { REPOSITORY } from "./support/paths.js";

async function examplesAsCsv(page: Page): Promise<Buffer> {
  const posts = await page.locator(".chips button").allTextContents();
  return Buffer.from(["text", ...posts].join("\n"));
}

const server = await serveDemo();
const browser = await launchChromium();
try {
  const page = await browser.newPage({
    viewport: { width: 1180, height: 760 },
    deviceScaleFactor: 1.5,
    reducedMotion: "reduce",
  });
  const demo = new DemoPage(page);
  await demo.open(server.url);
  await demo.type(await demo.text("#abusive-examples button:first-child"));
  await page.setInputFiles("#table-file", {
    name: "comments.csv",
    mimeType: "text/csv",
    buffer: await examplesAsCsv(page),
  });
  await demo.sheetSays(/rows\.$/);
  await page.screenshot({ path: join(REPOSITORY, "docs/demo.png"), fullPage: true });
} finally {
  await browser.close();
  server.close();
}
