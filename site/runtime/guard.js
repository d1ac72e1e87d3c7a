// Runs first in a game's service worker, and keeps that worker to its own version.
import { isolateNames } from './named.js';
import { BOOKKEEPING } from './namespace.js';
import { listen, wrapResult } from './patch.js';
import { moveRequests } from './requests.js';
import { anythingMoves, belongsToSite, mover, within } from './urls.js';

const scope = /** @type {Scope} */ (globalThis);
const config = PERENNIAL_CONFIG;
const RUNTIME = `${config.home}perennial-runtime.js`;
/** The tool's files, which the game's own list of what to keep offline does not name. */
const OWN_FILES = [RUNTIME, `${config.site}versions/extras.js`];
const CACHE = `${BOOKKEEPING}runtime ${config.home}`;
/** Marks, in that cache, that the worker being replaced has no guard. */
const REPLACING_UNGUARDED = `${RUNTIME}/replacing-unguarded`;

/** @param {string} url */
function isOthers(url) {
  const path = url.slice(origin.length);
  return url.startsWith(`${origin}/`) && belongsToSite(config, path) && !(config.frozen && within(path, config.home) !== undefined);
}

function guard() {
  // Taken before the patches below hide what is not the game's.
  const openCache = caches.open.bind(caches, CACHE);
  const windows = scope.clients.matchAll.bind(scope.clients, { type: 'window', includeUncontrolled: true });
  const isOthersWindow = (/** @type {{ url: string }} */ client) => isOthers(client.url);

  /** The site's settings are in the runtime, so the network goes first. */
  const ownFile = async (/** @type {string} */ path) => {
    const response = await fetch(path).catch(() => undefined);
    const cache = await openCache().catch(() => undefined);
    if (response?.ok) await cache?.put(path, response.clone()).catch(() => {});
    const found = response?.ok ? response : await cache?.match(path);
    // A new response has no address of its own, so a worker keeps the query that tells it what to load.
    return found ? new Response(found.body, found) : Response.error();
  };

  listen(scope, 'fetch', (event) => {
    const { url, referrer, mode } = event.request;
    const own = OWN_FILES.find((path) => url.split('?')[0] === origin + path);
    if (own) event.respondWith(ownFile(own));
    if (own || isOthers(url) || (mode !== 'navigate' && isOthers(referrer))) event.stopImmediatePropagation();
  });

  // An unguarded worker shows its own game at every address until this one takes over. When the
  // only pages open are ones that it got wrong, there is no game to disturb by taking over at once.
  const prepare = async () => {
    const cache = await openCache();
    if (scope.registration.active && !(await cache.match(RUNTIME))) {
      await cache.put(REPLACING_UNGUARDED, new Response());
      if ((await windows()).every(isOthersWindow)) await scope.skipWaiting();
    }
    await Promise.all(OWN_FILES.map(ownFile));
  };
  const reloadWrongPages = async () => {
    if (!(await (await openCache()).delete(REPLACING_UNGUARDED))) return;
    for (const client of (await windows()).filter(isOthersWindow)) client.navigate(client.url).catch(() => {});
  };
  listen(scope, 'install', (event) => event.waitUntil(prepare().catch(() => {})));
  listen(scope, 'activate', (event) => event.waitUntil(reloadWrongPages().catch(() => {})));

  isolateNames(scope, config);
  wrapResult(scope.Clients.prototype, 'matchAll', (all) => all.filter((/** @type {any} */ client) => !isOthersWindow(client)));
  if (anythingMoves(config)) moveRequests(scope, mover(config, () => location.href));
}

// The same file may also run in a page, or be imported by a worker that is guarded already.
if (scope.ServiceWorkerGlobalScope && !scope.perennial) {
  scope.perennial = { base: config.home, frozen: config.frozen };
  guard();
}
