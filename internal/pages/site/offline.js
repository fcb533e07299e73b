// The service worker of a site of plain files, which keeps it for use offline. The site's builder puts `self.site`
// before this: its version, and each file's SHA-256 in base64.

/** @type {{site: {version: string, files: Record<string, string>}} & Record<string, any>} */
const scope = /** @type {any} */ (self);
const { version, files: sums } = scope.site;
const HOME = new URL(".", location.href).href;
const FAMILY = `playfield ${HOME} `; // of caches; another site may share this origin
const CACHE = FAMILY + version;
/** Large, and so kept only once a page has asked for it. */
const ON_DEMAND = "static/edit.wasm";

/** @type {(path: string, response: Response | undefined) => Promise<Response | undefined>} */
async function ifCurrent(path, response) {
  if (!response?.ok) return undefined;
  const digest = await crypto.subtle.digest("SHA-256", await response.clone().arrayBuffer());
  return btoa(String.fromCharCode(...new Uint8Array(digest))) === sums[path] ? response : undefined;
}

/**
 * Keeps a file: from a cache if this version of it is there, and else from the host, which may have added to it.
 * @param {string} path
 * @param {boolean} needed
 */
async function keep(path, needed) {
  const url = HOME + path;
  let response = await ifCurrent(path, await caches.match(url));
  if (needed) response ??= (await ifCurrent(path, await fetch(url))) ?? (await fetch(url, { cache: "reload" }));
  if (!response) return undefined;
  if (!response.ok) throw new Error(`${path}: ${response.status}`);
  // A copy, since a response that was redirected cannot answer a navigation.
  const copy = new Response(await response.blob(), { headers: { "Content-Type": response.headers.get("Content-Type") ?? "" } });
  await (await caches.open(CACHE)).put(url, copy.clone());
  return copy;
}

scope.oninstall = (/** @type {any} */ event) =>
  event.waitUntil(Promise.all(Object.keys(sums).map((path) => keep(path, path !== ON_DEMAND))).then(() => scope.skipWaiting()));

scope.onactivate = (/** @type {any} */ event) => {
  const isOld = (/** @type {string} */ name) => name.startsWith(FAMILY) && name !== CACHE;
  const tidied = caches.keys().then((names) => Promise.all(names.filter(isOld).map((name) => caches.delete(name))));
  event.waitUntil(tidied.then(() => scope.clients.claim()));
};

scope.onfetch = (/** @type {any} */ event) => {
  const url = new URL(event.request.url);
  const asked = url.origin + url.pathname;
  if (!asked.startsWith(HOME)) return;
  const path = asked.replace(/\/$/, "/index.html").slice(HOME.length);
  if (Object.hasOwn(sums, `${path}/index.html`)) event.respondWith(Response.redirect(`${asked}/${url.search}`));
  if (!Object.hasOwn(sums, path)) return;
  const kept = caches.match(HOME + path, { cacheName: CACHE }).then((found) => found ?? keep(path, true));
  event.respondWith(kept.catch(() => fetch(event.request)));
};
