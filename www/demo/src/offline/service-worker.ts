// Keeps the page's own files for offline use. Models are not among them: the package keeps those.
declare const self: ServiceWorkerGlobalScope;
/** Put in front of this script by vite.config.ts, so that each build installs afresh. */
declare const BUILD: { version: string; files: string[] };

/** Other copies of the page may share this origin under other paths. */
const PREFIX = `pehra-page ${self.registration.scope} `;
const CACHE_NAME = PREFIX + BUILD.version;
const PAGE = new URL("index.html", self.registration.scope).href;
const SAVED = new Set(BUILD.files.map((file) => new URL(file, PAGE).href));

self.addEventListener("install", (event) => event.waitUntil(install()));
self.addEventListener("activate", (event) => event.waitUntil(activate()));
self.addEventListener("fetch", (event) => {
  const { request } = event;
  const path = request.url.replace(/[?#].*/, "");
  if (path === PAGE || path === self.registration.scope) event.respondWith(page(request));
  else if (SAVED.has(request.url)) event.respondWith(file(request));
});

async function install(): Promise<void> {
  const cache = await caches.open(CACHE_NAME);
  await cache.addAll([new Request(PAGE, { cache: "no-cache" }), ...SAVED]);
  await self.skipWaiting();
}

async function activate(): Promise<void> {
  for (const name of await caches.keys()) {
    if (name.startsWith(PREFIX) && name !== CACHE_NAME) await caches.delete(name);
  }
  await self.clients.claim();
}

/** From the network when there is one, so that a new release shows at once. */
async function page(request: Request): Promise<Response> {
  try {
    return await fetch(request);
  } catch (error) {
    const copy = await saved(PAGE);
    if (!copy) throw error;
    // Some hosts redirect index.html to its folder, and a navigation refuses a redirected response.
    return new Response(copy.body, copy);
  }
}

/** Their names hold a hash of their contents, so a saved one is never stale. */
async function file(request: Request): Promise<Response> {
  return (await saved(request.url)) ?? fetch(request);
}

function saved(url: string): Promise<Response | undefined> {
  return caches.match(url, { cacheName: CACHE_NAME, ignoreVary: true });
}
