import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { type Browser, chromium } from "playwright-core";

/** The browser that an environment variable names, or else the first of `commands` on PATH. */
function findBrowser(variable: string, commands: string[]): string {
  const folders = (process.env.PATH ?? "").split(delimiter);
  const candidates = commands.flatMap((command) => folders.map((folder) => join(folder, command)));
  const path = process.env[variable] || candidates.find((candidate) => existsSync(candidate));
  if (!path) throw new Error(`No ${commands[0]} on PATH: install it, or set ${variable}.`);
  return path;
}

export function chromiumPath(): string {
  return findBrowser("PEHRA_CHROMIUM", ["chromium", "chromium-browser", "google-chrome"]);
}

export function firefoxPath(): string {
  return findBrowser("PEHRA_FIREFOX", ["firefox", "firefox-esr"]);
}

export function launchChromium(args: string[] = []): Promise<Browser> {
  return chromium.launch({ executablePath: chromiumPath(), args });
}
