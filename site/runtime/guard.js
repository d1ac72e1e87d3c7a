// Runs first in a game's service worker, and keeps that worker to its own version.
import { addressesOf, hidesAddress } from './address/addresses.js';
import { reportSeenUrls } from './address/reported-urls.js';
import { moveRequests, moveScriptRequests } from './address/requests.js';
import { launchOf } from './launch.js';
import { freshOrKept } from './offline/stall.js';
import { origin } from './origin.js';
import { listen, nativeGetter, redefine, wrapResult } from './patch.js';
import { asStored } from './portal.js';
import { BOOKKEEPING } from './saves/namespace.js';
import * as files from './site-files.js';
import { isolateNames } from './storage/names.js';
import { anythingMoves, isOutsideTodaysGame, within } from './urls.js';

const scope = /** @type {Scope} */ (globalThis);
const config = PERENNIAL_CONFIG;
const RUNTIME = config.home + files.RUNTIME_FILE;
const FOR_TODAY = config.frozen
  ? []
  : [files.TODAY_FILE, files.PREPARE_FILE, files.BACKUPS_FILE, files.SWITCHER_BUTTON_FILE];
/** The game's own list of what to keep offline does not name these. */
const SITE_FILES = [
  RUNTIME,
  ...[files.SWITCHER_LIST_FILE, files.WAIT_FILE, ...FOR_TODAY].map((file) => config.site + file),
];
const CACHE = `${BOOKKEEPING}runtime ${config.home}`;
/** Marks, in that cache, that the worker being replaced has no guard. */
const REPLACING_UNGUARDED = `${RUNTIME}/replacing-unguarded`;

/** @param {string} url */
function isOthers(url) {
  const path = url.slice(origin.length);
  return (
    url.startsWith(`${origin}/`) &&
    isOutsideTodaysGame(config, path) &&
    !(config.frozen && within(path, config.home) !== undefined)
  );
}

function guard() {
  // The browser's own methods, which see past the patches.
  const openCache = caches.open.bind(caches, CACHE);
  const windows = scope.clients.matchAll.bind(scope.clients, { type: 'window', includeUncontrolled: true });
  const [urlOf, referrerOf] = ['url', 'referrer'].map((name) => nativeGetter(Request.prototype, name));
  const addressOf = nativeGetter(scope.Client.prototype, 'url');
  const isOthersWindow = (/** @type {unknown} */ client) => isOthers(addressOf(client));

  /**
   * The site's settings and its list of versions are in these files, so the network goes first.
   * @type {(file: string, isolated?: boolean) => Promise<Response>}
   */
  const siteFile = async (file, isolated = false) => {
    const opening = openCache();
    const fetching = fetch(file).then(async (response) => {
      if (!response.ok) return Response.error();
      await opening.then((cache) => cache.put(file, response.clone())).catch(() => {});
      return response;
    });
    const found = await freshOrKept(fetching, () => opening.then((cache) => cache.match(file)));
    if (!found.ok) return found;
    // A new response has no address of its own, so a worker keeps the query that tells it what to load.
    const answer = new Response(found.body, found);
    // An isolated page starts no worker without this, which the game's own service worker would have added.
    if (isolated) answer.headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
    return answer;
  };

  listen(scope, 'fetch', (event) => {
    const { request } = event;
    const [address] = urlOf(request).split('?');
    const file = SITE_FILES.find((path) => address === origin + path);
    if (file) event.respondWith(siteFile(file, launchOf(urlOf(request))?.isolated));
    if (file || isOthers(address) || (request.mode !== 'navigate' && isOthers(referrerOf(request))))
      event.stopImmediatePropagation();
  });

  // An unguarded worker shows its own game at every address until this one takes over. When the
  // only pages open are ones that it got wrong, there is no game to disturb by taking over at once.
  const prepare = async () => {
    const cache = await openCache();
    if (scope.registration.active && !(await cache.match(RUNTIME))) {
      await cache.put(REPLACING_UNGUARDED, new Response());
      if ((await windows()).every(isOthersWindow)) await scope.skipWaiting();
    }
    await Promise.all(SITE_FILES.map((file) => siteFile(file)));
  };
  const reloadWrongPages = async () => {
    if (!(await (await openCache()).delete(REPLACING_UNGUARDED))) return;
    for (const client of (await windows()).filter(isOthersWindow)) client.navigate(addressOf(client)).catch(() => {});
  };
  listen(scope, 'install', (event) => event.waitUntil(prepare().catch(() => {})));
  listen(scope, 'activate', (event) => event.waitUntil(reloadWrongPages().catch(() => {})));

  isolateNames(scope, asStored(config));
  wrapResult(scope.Clients.prototype, 'matchAll', (all) =>
    all.filter((/** @type {any} */ client) => !isOthersWindow(client)),
  );
  if (!anythingMoves(config)) return;
  const addresses = addressesOf(scope, config);
  moveRequests(scope, addresses, (metadata) => metadata);
  moveScriptRequests(scope, addresses.toReal);
  if (!hidesAddress(config)) return;
  reportSeenUrls(scope, addresses);
  redefine(scope, 'location', { value: new URL(addresses.toSeen(location.href)) });
}

// The same file may also run in a page, or be imported by a worker that is guarded already.
if (scope.ServiceWorkerGlobalScope && !scope.perennial) {
  scope.perennial = { base: config.home, frozen: config.frozen };
  guard();
}
