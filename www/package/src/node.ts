// The entry point for Node, where a model may also be a path or a file: URL.
import { loadWith } from "./load.js";
import { openFileOrUrl } from "./node-open.js";
import type { LoadOptions, Pehra } from "./types.js";

export { PehraError, type PehraErrorCode } from "./errors.js";
export type * from "./types.js";

/** Loads a model: the bundled one, unless `options.model` names another. */
export function load(options: LoadOptions = {}): Promise<Pehra> {
  return loadWith(openFileOrUrl, options);
}
