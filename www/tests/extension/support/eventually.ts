import assert from "node:assert/strict";
import { setTimeout } from "node:timers/promises";

/** Generous, because it only bounds a failure: no test measures time. */
const PATIENCE_MS = 30_000;

/** Repeats `check` until it stops throwing. */
export async function eventually<T>(check: () => T | Promise<T>): Promise<T> {
  const deadline = Date.now() + PATIENCE_MS;
  for (;;) {
    try {
      return await check();
    } catch (error) {
      if (Date.now() > deadline) throw error;
      await setTimeout(25);
    }
  }
}

export function becomes<T>(read: () => Promise<T>, expected: T): Promise<void> {
  return eventually(async () => assert.deepEqual(await read(), expected));
}
