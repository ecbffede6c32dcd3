import { mkdirSync, readFileSync, writeFileSync } from "node:fs";
import { dirname, join } from "node:path";
import { unzipSync } from "fflate";
import { required } from "../../support/paths.js";

export function zipFor(browser: "chrome" | "firefox"): string {
  return required(`dist/pehra-${browser}.zip`, "run `npm run build`");
}

/** Chromium installs a folder, so the tests run on the zip's own contents. */
export function unpackChromeZip(folder: string): void {
  for (const [name, contents] of Object.entries(unzipSync(readFileSync(zipFor("chrome"))))) {
    mkdirSync(dirname(join(folder, name)), { recursive: true });
    writeFileSync(join(folder, name), contents);
  }
}
