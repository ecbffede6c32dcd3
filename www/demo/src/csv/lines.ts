// A file's bytes as lines of text.
import { TableError } from "./problem.js";

export function readLines(bytes: Uint8Array): string[] {
  const text = new TextDecoder(encodingOf(bytes)).decode(bytes);
  // Old Mac files end lines with a bare CR, but in any other file that is part of a post.
  const lines = text.split(/^[^\r\n]*\r(?!\n)/.test(text) ? /\r\n?|\n/ : /\r?\n/);
  // NUL marks a binary file, or UTF-16 that lacks its BOM. U+FFFD may be a post's own.
  const damage = text.includes("\ufffd") && !isValid(bytes) ? ["\0", "\ufffd"] : ["\0"];
  const damaged = lines.findIndex((line) => damage.some((mark) => line.includes(mark)));
  if (damaged >= 0) throw new TableError({ kind: "not-text", line: damaged + 1 });
  return lines;
}

/** TextDecoder drops a byte order mark, but does not choose its encoding by it. */
function encodingOf([first, second]: Uint8Array): string {
  if (first === 0xff && second === 0xfe) return "utf-16le";
  return first === 0xfe && second === 0xff ? "utf-16be" : "utf-8";
}

function isValid(bytes: Uint8Array): boolean {
  try {
    new TextDecoder(encodingOf(bytes), { fatal: true }).decode(bytes);
    return true;
  } catch {
    return false;
  }
}
