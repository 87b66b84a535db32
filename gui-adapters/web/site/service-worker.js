// Keeps one whole version of the site, so that it works offline. The build puts `self.SITE` before this.

/**
 * @typedef {object} Site
 * @property {string} version
 * @property {Record<string, string>} integrity Each file's hash, by its path.
 * @property {string[]} later Files that a first visit does without, unless it needs them.
 */

/** @type {Site} */
const { version, integrity, later } = Reflect.get(self, "SITE");
const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const { scope } = worker.registration;
// Sites under other paths of this host share its caches.
const [prefix, cacheName] = [`sower ${scope} `, `sower ${scope} ${version}`];

worker.addEventListener("install", (event) => {
  const first = Object.keys(integrity).filter((path) => !later.includes(path));
  event.waitUntil(
    Promise.all(first.map((path) => precache(path))).then(() => worker.skipWaiting()),
  );
});

worker.addEventListener("activate", (event) => {
  event.waitUntil(
    dropOtherVersions()
      .then(() => worker.clients.claim())
      .then(keepFetched),
  );
});

worker.addEventListener("message", (event) => {
  event.waitUntil(Promise.allSettled(later.map((path) => precache(path))));
});

worker.addEventListener("fetch", (event) => {
  const path = event.request.url.slice(scope.length).replace(/[?#].*/, "") || "index.html";
  if (event.request.url.startsWith(scope) && Object.hasOwn(integrity, path)) {
    event.respondWith(respond(path));
  }
});

/**
 * The page gets its file even if the cache is full or cannot be opened.
 * @param {string} path
 */
async function respond(path) {
  const kept = await caches.match(path, { cacheName }).catch(() => undefined);
  if (kept) return kept;
  const response = await download(path, "no-cache");
  await keep(path, response.clone()).catch(() => {});
  return response;
}

/**
 * Fails unless the file ends up in the cache, so that a version is installed whole or not at all.
 * @param {string} path
 * @param {RequestCache} [source]
 */
async function precache(path, source = "no-cache") {
  if (!(await caches.match(path, { cacheName }))) await keep(path, await download(path, source));
}

/**
 * @param {string} path
 * @param {Response} response
 */
async function keep(path, response) {
  await (await caches.open(cacheName)).put(path, response);
}

/**
 * A file of this version. The hash keeps out one that a host or a cache has not yet replaced.
 * @param {string} path
 * @param {RequestCache} source
 */
async function download(path, source) {
  // Some hosts add to their pages.
  const hash = path.endsWith(".html") ? "" : integrity[path];
  const fetched = await fetch(path, {
    cache: source,
    mode: source === "no-cache" ? "cors" : "same-origin",
    integrity: hash,
  });
  if (!fetched.ok) throw new Error(`${path}: ${fetched.status}`);
  // A page cannot be opened from a response that was redirected, so this is a copy.
  return new Response(await fetched.blob(), { headers: fetched.headers });
}

/** A network that the page fetched before this worker was there is in the browser's own cache. */
function keepFetched() {
  return Promise.allSettled(later.map((path) => precache(path, "only-if-cached")));
}

async function dropOtherVersions() {
  const others = (await caches.keys()).filter((key) => key.startsWith(prefix) && key !== cacheName);
  await Promise.all(others.map((key) => caches.delete(key)));
}
