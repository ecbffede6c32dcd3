import { ModelBytes } from "../wasm/pehra.js";
import { because, PehraError } from "./errors.js";
import type { Open } from "./open.js";
import type { LoadOptions, ModelSource } from "./types.js";

/** Past this, growing the buffer could exhaust wasm32's memory and stop every loaded model. */
const MAX_MODEL_BYTES = 2 ** 30;

export interface ModelStream {
  chunks: ReadableStream<Uint8Array>;
  size: number | null;
  /** Whether it came from a server that allows a copy to be kept. */
  storable?: boolean;
}

export function isLocation(source: ModelSource): source is string | URL {
  return typeof source === "string" || source instanceof URL;
}

export async function openModel(
  source: ModelSource,
  open: Open,
  signal?: AbortSignal,
): Promise<ModelStream> {
  // `no-cache` lets the browser reuse its HTTP copy only after asking the server.
  if (isLocation(source)) return fromResponse(await open(source, { signal, cache: "no-cache" }));
  if (source instanceof Blob) return { chunks: source.stream(), size: source.size };
  if (source instanceof ArrayBuffer) return fromBytes(new Uint8Array(source));
  return fromBytes(new Uint8Array(source.buffer, source.byteOffset, source.byteLength));
}

function fromBytes(bytes: Uint8Array): ModelStream {
  const chunks = new ReadableStream<Uint8Array>({
    start(controller) {
      controller.enqueue(bytes);
      controller.close();
    },
  });
  return { chunks, size: bytes.length };
}

function fromResponse({ body, headers }: Response): ModelStream {
  if (!body) return fromBytes(new Uint8Array());
  // With an encoding, the length counts compressed bytes, not the ones we will read.
  const length = headers.has("content-encoding") ? 0 : Number(headers.get("content-length"));
  const storable = !/\bno-store\b/i.test(headers.get("cache-control") ?? "");
  return { chunks: body, size: length > 0 ? length : null, storable };
}

/** Copies each chunk straight into wasm memory, so the file is held twice only for a `copy`. */
export async function readIntoWasm(
  { chunks, size }: ModelStream,
  { onProgress, signal }: LoadOptions,
  copy?: Uint8Array[],
): Promise<ModelBytes> {
  refuseOversized(size ?? 0);
  const bytes = new ModelBytes(size ?? 0);
  const reader = chunks.getReader();
  let loaded = 0;
  try {
    for (;;) {
      const { done, value } = await reader.read().catch((cause: unknown) => {
        signal?.throwIfAborted();
        throw because("unreadable", `Reading the model stopped after ${loaded} bytes`, cause);
      });
      signal?.throwIfAborted();
      if (done) return bytes;
      loaded += value.length;
      refuseOversized(loaded);
      bytes.push(value);
      copy?.push(value);
      // Another origin can hide its encoding header, which makes the size too small.
      onProgress?.({ loaded, total: size !== null && loaded <= size ? size : null });
    }
  } catch (error) {
    bytes.free();
    throw error;
  } finally {
    reader.releaseLock();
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
