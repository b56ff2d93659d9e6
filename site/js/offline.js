/* exported keepOffline */

/**
 * Puts the page and its files in the cache that site/offline/sw.js answers from, and drops those of other releases.
 * @param {(name: string) => boolean} wanted
 * @returns {Promise<void>}
 */
async function storeRelease(wanted) {
  const { version, files } = release();
  const { scope } = await navigator.serviceWorker.register("sw.js");
  // Other copies of the site may share the origin, and with it the caches.
  const prefix = `simbias ${scope} `;
  const cache = await caches.open(`${prefix}files`);
  const addresses = Object.values(files).map(({ address }) => new URL(address, scope).href);

  // The page comes from its own address, since the host may have no index for the folder.
  const isThisRelease = async (/** @type {Response | undefined} */ page) => (await page?.clone().text())?.includes(`"version":"${version}"`);
  const kept = await isThisRelease(await cache.match(scope));
  const page = kept ? undefined : await fetch(location.href, { cache: "no-cache" });
  if (page && !(await isThisRelease(page))) throw new Error("The site has been updated; reload the page.");

  for (const [name, { address }] of Object.entries(files)) {
    if (wanted(name) && !(await cache.match(address))) await cache.put(address, new Response(await loadFile(name)));
    downloaded.delete(name);
  }
  if (page) await cache.put(scope, new Response(await page.blob(), { headers: { "Content-Type": "text/html" } }));
  for (const { url } of await cache.keys()) {
    if (url !== scope && !addresses.includes(url)) await cache.delete(url);
  }
  for (const name of await caches.keys()) {
    if (name.startsWith(prefix) && name !== `${prefix}files`) await caches.delete(name);
  }
  await navigator.serviceWorker.ready;
}

/**
 * Keeps the site for use without a network, and says in the footer how that stands. A visitor who saves data is asked first.
 * @param {(name: string) => boolean} wanted
 */
function keepOffline(wanted) {
  const status = /** @type {HTMLElement} */ (document.getElementById("offline-text"));
  const button = /** @type {HTMLElement} */ (document.getElementById("offline-keep"));
  const keep = async () => {
    button.hidden = true;
    status.textContent = "Keeping a copy for offline use …";
    try {
      await storeRelease(wanted);
      status.textContent = "This page is ready for offline use.";
    } catch (error) {
      status.textContent = `This page is not ready for offline use. ${/** @type {Error} */ (error).message}`;
      button.hidden = false;
    }
  };
  button.onclick = keep;
  if (release().singleFile) status.textContent = "This file needs no network.";
  else if (!("serviceWorker" in navigator)) status.textContent = "This browser cannot keep the page for offline use at this address.";
  else if (/** @type {{ connection?: { saveData?: boolean } }} */ (navigator).connection?.saveData) button.hidden = false;
  else keep();
}
