import { once } from "node:events";
import { createServer, type RequestListener } from "node:http";
import type { AddressInfo } from "node:net";
import sirv from "sirv";

/** Files are served from a sub-path, as a static host might. */
const MOUNT = "/some/folder";

export interface Server {
  /** Where the folder is served, with a trailing slash. */
  url: string;
  /** The path of every request so far. */
  requests: string[];
  /** The path of every request for a whole file, not for a range of it. */
  downloads: string[];
  /** Answers the next request whose path matches, in place of the file. */
  interceptOnce(pattern: RegExp, answer: RequestListener): void;
  close(): void;
}

/** Files are sent as `no-store`, unless they are `storable`. */
export async function serve(folder: string, { storable = false } = {}): Promise<Server> {
  const files = sirv(folder, { dev: true, etag: storable });
  const requests: string[] = [];
  const downloads: string[] = [];
  const intercepts = new Map<RegExp, RequestListener>();

  const server = createServer((request, response) => {
    const path = request.url ?? "";
    requests.push(path);
    if (!request.headers.range) downloads.push(path);
    for (const [pattern, answer] of intercepts) {
      if (!pattern.test(path)) continue;
      intercepts.delete(pattern);
      answer(request, response);
      return;
    }
    if (path.startsWith(`${MOUNT}/`)) {
      request.url = path.slice(MOUNT.length);
      files(request, response);
    } else {
      response.writeHead(404).end();
    }
  });
  await once(server.listen(0, "127.0.0.1"), "listening");

  return {
    url: `http://127.0.0.1:${(server.address() as AddressInfo).port}${MOUNT}/`,
    requests,
    downloads,
    interceptOnce: (pattern, answer) => intercepts.set(pattern, answer),
    close() {
      server.close();
      server.closeAllConnections();
    },
  };
}

/** Sends a tenth of a 10 MB file and stalls. Resolves when the client hangs up. */
export function stallOnce(server: Server, pattern: RegExp): Promise<void> {
  return new Promise((hungUp) => {
    server.interceptOnce(pattern, (_request, response) => {
      response.on("close", hungUp);
      response.writeHead(200, { "content-length": 10e6 }).write(new Uint8Array(1e6));
    });
  });
}
