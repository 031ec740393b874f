// The site's service worker. It keeps a copy of the site for when there is no network. The page itself
// is asked for afresh on each visit, so a new version shows at once.

/** `site.js` fills in the version and the files. @type {{version: string, files: string[]}} */
const SITE = JSON.parse("{{site}}");
/** A network that takes longer than this is as good as none. */
const PATIENCE = 3000;
const ENGINE = /engine-\w+\.bin/;

const service = /** @type {ServiceWorkerGlobalScope} */ (/** @type {unknown} */ (self));
const folder = service.registration.scope;
// Other folders of the same host may hold other copies of the site.
const cacheName = `${folder} ${SITE.version}`;
const kept = SITE.files.map((file) => folder + file);

async function keepCopy() {
  const cache = await caches.open(cacheName);
  await cache.addAll(kept.map((address) => new Request(address, { cache: "no-cache" })));
  await service.skipWaiting();
}

async function dropOldCopies() {
  for (const name of await caches.keys()) {
    if (name.startsWith(`${folder} `) && name !== cacheName) await caches.delete(name);
  }
  await service.clients.claim();
}

/** @param {string} address */
const copyOf = (address) => caches.match(address, { cacheName, ignoreVary: true });

/** A new version's page is of no use until its engine has come too. @param {string} address */
async function fetchWhole(address) {
  // A redirect may lead to a school's page for signing in, and is the browser's to follow.
  const response = await fetch(address, { cache: "no-cache", redirect: "manual" });
  const engine = ENGINE.exec(await response.clone().text());
  if (engine && !(await copyOf(folder + engine))) {
    const cache = await caches.open(cacheName);
    await cache.add(folder + engine);
  }
  return response;
}

/** @param {string} address */
async function page(address) {
  const fresh = fetchWhole(address);
  const copy = await copyOf(`${folder}index.html`);
  if (!copy) return fresh;
  const tooLate = new Promise((resolve) => setTimeout(resolve, PATIENCE));
  const response = await Promise.race([fresh.catch(() => {}), tooLate]);
  if (response?.ok || response?.type === "opaqueredirect") return response;
  // Some hosts redirect index.html to its folder, and a page may not come of a redirect.
  return new Response(copy.body, copy);
}

service.addEventListener("install", (event) => event.waitUntil(keepCopy()));
service.addEventListener("activate", (event) => event.waitUntil(dropOldCopies()));
service.addEventListener("fetch", (event) => {
  const [address] = event.request.url.split(/[?#]/);
  if (address === folder || address === `${folder}index.html`) {
    event.respondWith(page(event.request.url));
  } else if (kept.includes(address) || ENGINE.test(address)) {
    event.respondWith(copyOf(address).then((copy) => copy ?? fetch(event.request)));
  }
});
