// The service worker for an address that only leads to a folder, such as `/v1` or an alias. With no network, it
// does what the host would have done.
import { retireIfGone } from './retiring.js';
import { freshOrKept } from './stall.js';

const scope = /** @type {Scope} */ (globalThis);
const { site, signposts } = /** @type {{ site: string, signposts: Signpost[] }} */ (
  /** @type {unknown} */ (PERENNIAL_CONFIG)
);

/**
 * A scope is a prefix, so the one for `/old` also catches `/older.html`. That page is today's, and must get today's
 * worker, so this one goes and has the browser ask again.
 * @param {Request} request
 */
const giveWay = async (request) =>
  (await scope.registration.unregister()) ? Response.redirect(request.url, 307) : fetch(request);

addEventListener('install', () => scope.skipWaiting());

addEventListener('fetch', (/** @type {any} */ event) => {
  const { request } = event;
  if (request.mode !== 'navigate') return;
  const { pathname, search } = new URL(request.url);
  const [name, ...rest] = pathname.slice(site.length).split('/');
  const signpost = signposts.find((it) => it.name === name);
  if (!signpost) return event.respondWith(giveWay(request));

  event.waitUntil(retireIfGone());
  const target = new URL(site + signpost.folder + (rest.join('/') || signpost.entry), origin);
  target.search = search || target.search;
  const isThere = pathname.startsWith(site + signpost.folder);
  if (!isThere) event.respondWith(freshOrKept(fetch(request), async () => Response.redirect(target)));
});
