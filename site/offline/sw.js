// The service worker answers from what the page has kept (site/js/offline.js). It is the same in every release.
"use strict";

const worker = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));

/** How long a poor network may take before the kept page is used, in milliseconds. */
const patience = 3000;

/**
 * The page comes from the network where there is one, so that a new release shows at once.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answerPage(request) {
  const kept = await caches.match(worker.registration.scope);
  const fresh = fetch(request, { cache: "no-cache" });
  if (!kept) return fresh;
  const late = new Promise((resolve) => setTimeout(resolve, patience, kept));
  return Promise.race([fresh.then((response) => (response.status < 400 ? response : kept), () => kept), late]);
}

/**
 * A file's address names its contents, so what is kept is never out of date.
 * @param {Request} request
 * @returns {Promise<Response>}
 */
async function answerFile(request) {
  return (await caches.match(request)) ?? fetch(request);
}

worker.addEventListener("install", () => worker.skipWaiting());
worker.addEventListener("activate", (event) => event.waitUntil(worker.clients.claim()));
worker.addEventListener("fetch", (event) => {
  const { origin, pathname, searchParams } = new URL(event.request.url);
  const isPage = (origin + pathname).replace(/index\.html$/, "") === worker.registration.scope;
  if (isPage && event.request.mode === "navigate") event.respondWith(answerPage(event.request));
  // The first release marked its files with a query, and a visitor may still have only that one.
  else if (pathname.endsWith(".gz") || searchParams.has("v")) event.respondWith(answerFile(event.request));
});
