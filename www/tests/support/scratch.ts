import { mkdtempSync, rmSync } from "node:fs";
import { tmpdir } from "node:os";
import { join } from "node:path";

/** An empty folder that is removed when the test ends. */
export function scratchFolder(test: { after(cleanUp: () => void): void }): string {
  const folder = mkdtempSync(join(tmpdir(), "pehra-"));
  test.after(() => rmSync(folder, { recursive: true, force: true }));
  return folder;
}
