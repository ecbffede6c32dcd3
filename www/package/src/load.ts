import { startEngine } from "./engine.js";
import { typeName } from "./errors.js";
import { LoadedModel } from "./loaded-model.js";
import { openModel, readIntoWasm } from "./model-stream.js";
import type { Open } from "./open.js";
import type { LoadOptions, Pehra } from "./types.js";

export async function loadWith(open: Open, options: LoadOptions): Promise<Pehra> {
  // Otherwise `load(url)` would quietly give the default model.
  if (typeName(options) !== "object" || isModelSource(options)) {
    throw new TypeError("load() takes options, as in load({ model }).");
  }
  const { model = new URL("../models/default.pehra", import.meta.url), signal } = options;
  signal?.throwIfAborted();

  const opening = openModel(model, open, signal);
  try {
    const [stream] = await Promise.all([opening, untilAborted(startEngine(open), signal)]);
    return new LoadedModel(await readIntoWasm(stream, options));
  } catch (error) {
    // Release the connection or file. The first error is the one worth reporting.
    opening.then(({ chunks }) => chunks.cancel()).catch(() => undefined);
    throw error;
  }
}

function isModelSource(value: object): boolean {
  return (
    ArrayBuffer.isView(value) || [URL, Blob, ArrayBuffer].some((type) => value instanceof type)
  );
}

/** Stops waiting without stopping the work, which other loads may share. */
function untilAborted(work: Promise<void>, signal?: AbortSignal): Promise<void> {
  if (!signal) return work;
  return new Promise((resolve, reject) => {
    const abort = (): void => reject(signal.reason);
    signal.addEventListener("abort", abort);
    work.finally(() => signal.removeEventListener("abort", abort)).then(resolve, reject);
  });
}
