import { because, PehraError } from "./errors.js";

/** Starts reading a file. This is all that differs between browsers and Node. */
export type Open = (location: string | URL, init?: RequestInit) => Promise<Response>;

export async function openUrl(url: string | URL, init?: RequestInit): Promise<Response> {
  const response = await fetch(url, init).catch((cause: unknown) => {
    init?.signal?.throwIfAborted();
    throw because("unreadable", `Could not download ${url}`, cause);
  });
  if (!response.ok) {
    await response.body?.cancel();
    throw new PehraError("unreadable", `Could not download ${url}: HTTP ${response.status}`);
  }
  return response;
}
