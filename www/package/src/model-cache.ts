// Downloaded models, kept in the Cache API. Any failure here only costs a download.
import { HEAD_BYTES, readChecksum } from "./header.js";

const CACHE_NAME = "pehra-models";
/** Bundlers give each release a new URL, so old copies must not pile up. */
const MOST_MODELS = 4;

export class CacheEntry {
  readonly #cache: Cache;
  readonly #url: string;

  private constructor(cache: Cache, url: string) {
    this.#cache = cache;
    this.#url = url;
  }

  /** Null in Node, on insecure origins, for an extension's own files, and where storage is barred. */
  static async open(location: string | URL): Promise<CacheEntry | null> {
    try {
      if (typeof caches === "undefined") return null;
      const { url } = new Request(location);
      return /^https?:/.test(url) ? new CacheEntry(await caches.open(CACHE_NAME), url) : null;
    } catch {
      return null;
    }
  }

  /** The saved copy, if `isKnownCurrent` vouches for it or the server still has the same file. */
  async current(
    isKnownCurrent: (checksum: string) => boolean,
    signal?: AbortSignal,
  ): Promise<Blob | null> {
    try {
      const saved = await (await this.#cache.match(this.#url))?.blob();
      const checksum = saved && (await readChecksum(saved.stream()));
      if (!saved || !checksum) return null;
      const isCurrent = isKnownCurrent(checksum) || checksum === (await this.#onServer(signal));
      return isCurrent ? saved : null;
    } catch {
      return null;
    }
  }

  async save(chunks: Uint8Array[]): Promise<void> {
    try {
      const others = (await this.#cache.keys()).filter(({ url }) => url !== this.#url);
      // Keys come oldest first. Making room comes first too, in case the disk is nearly full.
      for (const old of others.slice(0, 1 - MOST_MODELS)) await this.#cache.delete(old);
      await this.#cache.put(this.#url, new Response(new Blob(chunks as BlobPart[])));
    } catch {
      // The quota is spent. The model has loaded all the same.
    }
  }

  /** Unlike an ETag, the checksum is there on every host, and readable from another origin. */
  async #onServer(signal?: AbortSignal): Promise<string | null> {
    const headers = { range: `bytes=0-${HEAD_BYTES - 1}` };
    const { body } = await fetch(this.#url, { headers, cache: "no-store", signal });
    return body && readChecksum(body);
  }
}
