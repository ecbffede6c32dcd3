import type * as Package from "pehra";
import type { Browser, Page } from "playwright-core";
import type { Server } from "./server.js";

declare global {
  /** In a page from `openPackage`: the entry point that it imported. */
  var pehra: typeof Package;
}

/** A blank page in a fresh profile, with an entry point of the package that `server` serves. */
export async function openPackage(
  browser: Browser,
  server: Server,
  { entry = "dist/web.js", url = server.url } = {},
): Promise<Page> {
  server.interceptOnce(/blank\.html$/, (_request, response) => response.end("<!doctype html>"));
  const page = await browser.newPage();
  await page.goto(`${url}blank.html`);
  await page.evaluate(async (address) => {
    globalThis.pehra = await import(address);
  }, url + entry);
  return page;
}
