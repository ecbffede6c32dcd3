import type { ModelInfo } from "pehra";

/** The colour that stands for a label, as sheet.css names it. */
export function toneOf(label: string | null, { flagged }: ModelInfo): string {
  if (label === null) return "unsupported";
  if (!flagged.includes(label)) return "clear";
  return label === "mild" ? "mild" : "flagged";
}
