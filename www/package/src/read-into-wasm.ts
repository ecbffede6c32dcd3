import type { ModelBytes } from "../wasm/pehra.js";
import type { Engine } from "./engine.js";
import { PehraError } from "./errors.js";
import type { ModelStream } from "./model-stream.js";
import type { LoadOptions } from "./types.js";

/** Past this, growing the buffer could exhaust wasm32's memory and stop every loaded model. */
const MAX_MODEL_BYTES = 2 ** 30;

/** Copies each chunk straight into wasm memory, so the file is held twice only for a `copy`. */
export async function readIntoWasm(
  engine: Engine,
  stream: ModelStream,
  { onProgress }: LoadOptions,
  copy?: Uint8Array[],
): Promise<ModelBytes> {
  const { size } = stream;
  refuseOversized(size ?? 0);
  const bytes = new engine.ModelBytes(size ?? 0);
  let loaded = 0;
  try {
    for (let chunk = await stream.next(); chunk; chunk = await stream.next()) {
      loaded += chunk.length;
      refuseOversized(loaded);
      bytes.push(chunk);
      copy?.push(chunk);
      // Another origin can hide its encoding header, which makes the size too small.
      onProgress?.({ loaded, total: size !== null && loaded <= size ? size : null });
    }
    return bytes;
  } catch (error) {
    bytes.free();
    throw error;
  }
}

function refuseOversized(size: number): void {
  if (size > MAX_MODEL_BYTES) {
    throw new PehraError(
      "bad-model",
      "The file is over 1 GiB. If it is a model, shrink it with `pehra compress`.",
    );
  }
}
