// The service worker keeps one whole release for use without a network.

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
// Other copies of the site may share the origin, and with it the caches.
const prefix = `simbias ${worker.registration.scope} `;
const cacheName = prefix + RELEASE.version;

/** How long a poor network may take before the kept page is used, in milliseconds. */
const patience = 3000;

/**
 * Keeps a file, unless it was cut short or is from another release.
 * @param {Cache} cache
 * @param {ReleaseFile} file
 */
async function keep(cache, { address, sizes }) {
  if (await cache.match(address)) return;
  const response = await fetch(address, { cache: "no-cache" });
  const body = await response.blob();
  if (!response.ok || (sizes.length > 0 && !sizes.includes(body.size))) throw new Error(`${address} did not arrive whole`);
  await cache.put(address, new Response(body, { headers: { "Content-Type": body.type } }));
}

async function install() {
  const cache = await caches.open(cacheName);
  const tablesOnly = worker.location.search === "?tables";
  for (const file of RELEASE.files) {
    if (!(tablesOnly && file.address.startsWith("canvas"))) await keep(cache, file);
  }
  await worker.skipWaiting();
}

async function activate() {
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== cacheName) await caches.delete(name);
  }
  await worker.clients.claim();
}

/**
 * The page comes from the network where there is one, so that a new release shows at once.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answerPage(request) {
  const kept = await caches.match("./", { cacheName });
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, patience, kept));
  return Promise.race([fresh.then((response) => (response.status < 400 ? response : kept), () => kept), late]);
}

/**
 * Every other address names its release, so what is kept is never out of date.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answerFile(request) {
  return (await caches.match(request, { cacheName })) ?? fetch(request);
}

worker.addEventListener("install", (event) => event.waitUntil(install()));
worker.addEventListener("activate", (event) => event.waitUntil(activate()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const isPage = (origin + pathname).replace(/index\.html$/, "") === worker.registration.scope;
  if (isPage) event.respondWith(answerPage(event.request));
  else if (searchParams.has("v")) event.respondWith(answerFile(event.request));
});
