import { Classifier, type ModelBytes } from "../wasm/pehra.js";
import { because, PehraError, typeName } from "./errors.js";
import type { ClassifyOptions, ModelInfo, Pehra, Result } from "./types.js";

/** Wasm memory never shrinks, so a large call goes through it in parts. */
const POSTS_AT_ONCE = 512;

/** Guards the wasm classifier against wrong arguments and use after it is freed. */
export class LoadedModel implements Pehra {
  readonly info: ModelInfo;
  #classifier: Classifier | null;

  /** Consumes `bytes`, even when it throws. */
  constructor(bytes: ModelBytes) {
    try {
      this.#classifier = new Classifier(bytes);
    } catch (cause) {
      throw because("bad-model", "Could not load the model", cause);
    }
    this.info = this.#classifier.info() as ModelInfo;
  }

  classify(post: string, options?: ClassifyOptions): Promise<Result>;
  classify(posts: readonly string[], options?: ClassifyOptions): Promise<Result[]>;
  async classify(
    input: string | readonly string[],
    options?: ClassifyOptions,
  ): Promise<Result | Result[]> {
    if (!this.#classifier) {
      throw new PehraError("disposed", "This model was disposed: call load() for another.");
    }
    const posts = toPosts(input);
    const results: Result[] = [];
    for (let start = 0; start < posts.length; start += POSTS_AT_ONCE) {
      const part = posts.slice(start, start + POSTS_AT_ONCE);
      results.push(...(this.#classifier.classify(part, options) as Result[]));
    }
    return typeof input === "string" ? (results[0] as Result) : results;
  }

  dispose(): void {
    this.#classifier?.free();
    this.#classifier = null;
  }
}

function toPosts(input: unknown): string[] {
  if (typeof input === "string") return [input];
  const expected = "classify() takes a string or an array of strings";
  if (!Array.isArray(input)) throw new TypeError(`${expected}, but got ${typeName(input)}.`);
  const wrong = input.findIndex((post) => typeof post !== "string");
  if (wrong >= 0)
    throw new TypeError(`${expected}, but item ${wrong} is ${typeName(input[wrong])}.`);
  return input;
}
