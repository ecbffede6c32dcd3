import { existsSync } from "node:fs";
import { join } from "node:path";
import { fileURLToPath } from "node:url";

export const REPOSITORY = fileURLToPath(new URL("../../../", import.meta.url));
export const SHIPPED_MODELS = ["default", "svm", "mbert"] as const;
export type ShippedModel = (typeof SHIPPED_MODELS)[number];

/** A path in the repository. A missing one fails the test, saying how to get it. */
export function required(path: string, remedy: string): string {
  const absolute = join(REPOSITORY, path);
  if (!existsSync(absolute)) throw new Error(`${path} is missing: ${remedy}.`);
  return absolute;
}

export function modelPath(model: ShippedModel): string {
  return required(`models/${model}.pehra`, "restore it from git");
}
