import { checkLoadOptions } from "./arguments.js";
import { BUNDLED_CHECKSUM } from "./bundled-checksum.js";
import { startEngine } from "./engine.js";
import { PehraError } from "./errors.js";
import { LoadedModel } from "./loaded-model.js";
import { CacheEntry } from "./model-cache.js";
import { isLocation, openModel, readIntoWasm } from "./model-stream.js";
import type { Open } from "./open.js";
import type { LoadOptions, ModelSource, Pehra } from "./types.js";

export async function loadWith(open: Open, options: LoadOptions): Promise<Pehra> {
  checkLoadOptions(options);
  const { model = new URL("../models/default.pehra", import.meta.url), cache, signal } = options;
  signal?.throwIfAborted();
  const entry = cache !== false && isLocation(model) ? await CacheEntry.open(model) : null;

  const saved = await entry?.current(
    (checksum) => (options.model ? cache === "immutable" : checksum === BUNDLED_CHECKSUM),
    signal,
  );
  if (saved) {
    try {
      return await read(saved, open, options);
    } catch (error) {
      // The copy was damaged on disk, so it is downloaded again.
      if (!(error instanceof PehraError)) throw error;
    }
  }
  return read(model, open, options, entry);
}

/** Saves the file to `entry` only once it has proved to be a whole model. */
async function read(
  source: ModelSource,
  open: Open,
  options: LoadOptions,
  entry: CacheEntry | null = null,
): Promise<Pehra> {
  const { signal } = options;
  signal?.throwIfAborted();
  const opening = openModel(source, open, signal);
  try {
    const [stream] = await Promise.all([opening, untilAborted(startEngine(open), signal)]);
    const mayKeep = stream.storable || options.cache === "immutable";
    const copy: Uint8Array[] | undefined = entry && mayKeep ? [] : undefined;
    const model = new LoadedModel(await readIntoWasm(stream, options, copy));
    if (copy) await entry?.save(copy);
    return model;
  } catch (error) {
    // Release the connection or file. The first error is the one worth reporting.
    opening.then(({ chunks }) => chunks.cancel()).catch(() => undefined);
    throw error;
  }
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
