// Checks what callers pass in, for the thread and the worker alike.
import { typeName } from "./errors.js";
import type { ClassifyOptions, LoadOptions } from "./types.js";

const CLASSIFY_OPTIONS = new Map([
  ["sensitivity", ["low", "medium", "high"]],
  ["only", ["misogyny"]],
]);

export function checkLoadOptions(options: LoadOptions): void {
  // Otherwise `load(url)` would quietly give the default model.
  if (typeName(options) !== "object" || isModelSource(options)) {
    throw new TypeError("load() takes options, as in load({ model }).");
  }
  const { model, cache } = options;
  if (model !== undefined && !isModelSource(model)) {
    throw new TypeError(`model must be a URL, a Uint8Array or a Blob, but got ${typeName(model)}.`);
  }
  checkChoice("cache", cache, [true, false, "immutable"]);
}

export function toPosts(input: unknown): string[] {
  if (typeof input === "string") return [input];
  const expected = "classify() takes a string or an array of strings";
  if (!Array.isArray(input)) throw new TypeError(`${expected}, but got ${typeName(input)}.`);
  const wrong = input.findIndex((post) => typeof post !== "string");
  if (wrong >= 0)
    throw new TypeError(`${expected}, but item ${wrong} is ${typeName(input[wrong])}.`);
  return input;
}

export function toClassifyOptions(options: unknown): ClassifyOptions {
  // As a callback of `map`, classify() is handed an index.
  if (options === undefined || options === null || typeof options === "number") return {};
  if (typeName(options) !== "object") {
    throw new TypeError(`classify()'s options must be an object, but got ${typeName(options)}.`);
  }
  const given = Object.entries(options).filter(([, value]) => value !== undefined);
  for (const [name, value] of given) {
    const allowed = CLASSIFY_OPTIONS.get(name);
    if (!allowed) {
      const known = [...CLASSIFY_OPTIONS.keys()].join(" and ");
      throw new TypeError(`classify() has no option "${name}". It has ${known}.`);
    }
    checkChoice(name, value, allowed);
  }
  return Object.fromEntries(given);
}

function checkChoice(name: string, value: unknown, allowed: unknown[]): void {
  if (value === undefined || allowed.includes(value)) return;
  const choices = allowed.map((choice) => JSON.stringify(choice)).join(" or ");
  const got = typeof value === "string" ? JSON.stringify(value) : typeName(value);
  throw new TypeError(`${name} must be ${choices}, but got ${got}.`);
}

function isModelSource(value: unknown): boolean {
  return (
    typeof value === "string" ||
    ArrayBuffer.isView(value) ||
    [URL, Blob, ArrayBuffer].some((type) => value instanceof type)
  );
}
