/** A model's header comes first, and opens with a checksum of everything in the file. */
export const HEAD_BYTES = 256;

/** The checksum that a model file claims, from its first bytes. Loading it verifies the claim. */
export async function readChecksum(file: ReadableStream<Uint8Array>): Promise<string | null> {
  const reader = file.getReader();
  let head = "";
  while (head.length < HEAD_BYTES) {
    const { done, value } = await reader.read();
    if (done) break;
    head += String.fromCharCode(...value.subarray(0, HEAD_BYTES - head.length));
  }
  await reader.cancel();
  return /checksum\\":\\"(\w+:[0-9a-f]+)\\"/.exec(head)?.[1] ?? null;
}
