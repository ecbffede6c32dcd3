import { readFileSync } from "node:fs";
import { basename } from "node:path";
import type { Page } from "playwright-core";
import { required } from "./paths.js";
import { type Server, serve } from "./server.js";

export function serveDemo(): Promise<Server> {
  return serve(required("dist/demo", "run `npm run build`"));
}

export interface Shown {
  verdict: string;
  label: string;
  categories: string[];
  /** Percentages by name. */
  scores: Record<string, number>;
  marks: string[];
  timing: string;
}

/** Drives the demo as a reader would. */
export class DemoPage {
  readonly page: Page;

  constructor(page: Page) {
    this.page = page;
  }

  async open(url: string): Promise<void> {
    await this.page.goto(url);
    await this.page.evaluate(() => document.fonts.ready);
    await this.settled();
  }

  /** Waits until no model is loading and no post is being judged. */
  async settled(): Promise<void> {
    const quiet = "body:has(#download[hidden]):has(.result):not(:has(.result[aria-busy=true]))";
    await this.page.locator(quiet).waitFor();
  }

  async type(post: string): Promise<Shown> {
    await this.page.locator("#post").clear();
    await this.page.locator("#post").pressSequentially(post);
    return this.shown();
  }

  async paste(post: string): Promise<Shown> {
    await this.page.locator("#post").fill(post);
    return this.shown();
  }

  async pick(id: string): Promise<void> {
    await this.page.locator(`input[value=${id}]`).click();
  }

  picked(): Promise<string[]> {
    const checked = this.page.locator("input[name=model]:checked");
    return checked.evaluateAll((inputs: HTMLInputElement[]) => inputs.map(({ value }) => value));
  }

  async press(name: string): Promise<void> {
    await this.page.getByRole("button", { name, exact: true }).click();
  }

  async drop(path: string): Promise<void> {
    const dataTransfer = await this.page.evaluateHandle(
      ({ name, base64 }) => {
        const transfer = new DataTransfer();
        const bytes = Uint8Array.from(atob(base64), (character) => character.charCodeAt(0));
        transfer.items.add(new File([bytes], name));
        return transfer;
      },
      { name: basename(path), base64: readFileSync(path, "base64") },
    );
    await this.page.dispatchEvent("main", "dragover", { dataTransfer });
    await this.page.locator("#drop-overlay:visible").dispatchEvent("drop", { dataTransfer });
  }

  /** What a verdict panel shows: the first, unless models stand side by side. */
  async shown(index = 0): Promise<Shown> {
    await this.settled();
    const panel = this.page.locator(".result").nth(index);
    const texts = (selector: string) => panel.locator(selector).allTextContents();
    const scores = await panel
      .locator(".score")
      .evaluateAll((rows) =>
        rows.map((row) => [row.dataset.name, Number(/\d+(?=%$)/.exec(row.textContent))]),
      );
    return {
      verdict: (await texts(".verdict")).join(),
      label: (await texts(".summary")).join(),
      categories: await texts(".categories li"),
      scores: Object.fromEntries(scores),
      marks: await texts(".marked-post mark"),
      timing: (await texts(".timing")).join(),
    };
  }

  /** One column of the table's current page. */
  column(index: number): Promise<string[]> {
    return this.page.locator(`#table-body td:nth-child(${index + 1})`).allTextContents();
  }

  async sheetSays(status: string | RegExp): Promise<void> {
    await this.page.locator("#sheet-status").filter({ hasText: status }).waitFor();
  }

  async downloadCsv(): Promise<string> {
    const download = this.page.waitForEvent("download");
    await this.page.locator("#save").click();
    return readFileSync(await (await download).path(), "utf8");
  }

  async text(selector: string): Promise<string> {
    return (await this.page.locator(selector).textContent()) ?? "";
  }
}
