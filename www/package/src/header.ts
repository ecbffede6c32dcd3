/** A model's header comes first, and opens with its format and a checksum of everything in the file. */
export const HEAD_BYTES = 256;

/** A file's first bytes as text. `nextChunk` gives `undefined` at the file's end. */
export async function readHead(nextChunk: () => Promise<Uint8Array | undefined>): Promise<string> {
  let head = "";
  while (head.length < HEAD_BYTES) {
    const chunk = await nextChunk();
    if (!chunk) break;
    head += String.fromCharCode(...chunk.subarray(0, HEAD_BYTES - head.length));
  }
  return head;
}

export function formatIn(head: string): number | null {
  const digits = /format_version\\":(\d+)/.exec(head)?.[1];
  return digits ? Number(digits) : null;
}

/** The checksum that a model file claims, from its first bytes. Loading it verifies the claim. */
export async function readChecksum(file: ReadableStream<Uint8Array>): Promise<string | null> {
  const reader = file.getReader();
  const head = await readHead(async () => (await reader.read()).value);
  await reader.cancel();
  return /checksum\\":\\"(\w+:[0-9a-f]+)\\"/.exec(head)?.[1] ?? null;
}
