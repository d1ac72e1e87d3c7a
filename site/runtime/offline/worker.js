// The service worker of a frozen version, or of the gallery. It keeps what the player has loaded, and answers with
// that when the network does not. For a threaded version it also adds the headers that a host may not send.
import { BOOKKEEPING } from '../saves/namespace.js';
import { ONLINE_FILE } from '../site-files.js';
import { within } from '../urls.js';
import { findCopy } from './find.js';
import { retireIfGone } from './retiring.js';
import { freshOrKept } from './stall.js';
import { cacheName, cachesOf, hasRoom, isKeptWhole, keepWhole, keyOf, withoutAddress } from './store.js';

const scope = /** @type {Scope} */ (globalThis);
const config = /** @type {OfflineConfig} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));
const { home, site } = config;
const GALLERY = `${site}versions/`;
/** A larger file is kept only when the player asks for the whole version. */
const LARGEST_BYTES = 100e6;

/** What is kept whether or not a page has asked for it. */
const ALWAYS = [
  home + config.entry,
  home + (config.fallback ?? config.entry),
  `${GALLERY}switcher.js`,
  ...(home === GALLERY ? ['style.css', 'saves.js', 'offline.js'].map((file) => GALLERY + file) : []),
].map((path) => origin + path);

const open = () => caches.open(cacheName(config));

/** @param {string} url */
function isFile(url) {
  const path = url.slice(origin.length);
  return (
    url.startsWith(origin + (home === GALLERY ? home : site)) &&
    ![...config.services, site + ONLINE_FILE].some((service) => within(path, service) !== undefined)
  );
}

/**
 * A version's copy stays as it is, so that no cache mixes two editions. The gallery's files change with each release.
 * @param {string} key
 */
const isWanted = async (key) =>
  (key.startsWith(GALLERY) && !key.startsWith(`${GALLERY}shared/`)) || !(await (await open()).match(key));

/** @type {(url: string, response: Response) => Promise<unknown>} */
async function keep(url, response) {
  const { status, headers, body } = response;
  const bytes = Number(headers.get('content-length'));
  const isWhole = status === 200 && bytes < LARGEST_BYTES && !headers.get('content-type')?.includes('event-stream');
  if (isWhole && (await isWanted(keyOf(url))) && (await hasRoom(bytes)))
    return (await open()).put(keyOf(url), withoutAddress(body, response));
  return body?.cancel();
}

/**
 * Those that are being fetched.
 * @type {Set<string>}
 */
const asked = new Set();

/** @param {string[]} urls */
async function fetchAndKeep(urls) {
  for (const url of urls.filter(isFile)) {
    if (asked.has(keyOf(url))) continue;
    asked.add(keyOf(url));
    if (await isWanted(keyOf(url)))
      await fetch(url)
        .then((response) => keep(url, response))
        .catch(() => asked.delete(keyOf(url)));
  }
}

/** @param {Response} response */
function isolated(response) {
  if (!response.status) return response;
  const headers = new Headers(response.headers);
  headers.set('Cross-Origin-Opener-Policy', 'same-origin');
  headers.set('Cross-Origin-Embedder-Policy', 'require-corp');
  return new Response(response.body, { status: response.status, statusText: response.statusText, headers });
}

/** The worker of the earlier edition stays until this one has what it had. */
async function takeOver() {
  const earlier = (await cachesOf(home)).filter((name) => name !== cacheName(config));
  if (earlier.length && (await isKeptWhole(home))) await keepWhole(config);
  const had = await Promise.all(earlier.map(async (name) => (await caches.open(name)).keys()));
  await fetchAndKeep([
    ...ALWAYS,
    ...had
      .flat()
      .map(({ url }) => url)
      .filter((url) => !url.endsWith('/perennial-files.json')),
  ]);
}

let hasRetired = false;

async function leaveIfGone() {
  hasRetired ||= await retireIfGone();
  if (hasRetired) await Promise.all((await cachesOf(home)).map((name) => caches.delete(name)));
}

addEventListener('install', (/** @type {any} */ event) => {
  // A first one is needed at once, and where the browser keeps nothing it still adds the headers.
  const ready = scope.registration.active ? takeOver() : void takeOver().catch(() => {});
  event.waitUntil(Promise.all([ready, scope.skipWaiting()]));
});

addEventListener('activate', (/** @type {any} */ event) => {
  const dropEarlier = async () =>
    Promise.all((await cachesOf(home)).map((name) => name === cacheName(config) || caches.delete(name)));
  event.waitUntil(dropEarlier().catch(() => {}));
});

// A page that began without this worker tells what it has loaded.
addEventListener('message', (/** @type {any} */ event) =>
  event.waitUntil(fetchAndKeep([...event.data, ...ALWAYS]).catch(() => {})),
);

addEventListener('fetch', (/** @type {any} */ event) => {
  const { request } = event;
  // A page is held by this script until it has read its saves.
  const [, lock] = /perennial-runtime\.js\?(wait[^-]+)-/.exec(request.url) ?? [];
  if (lock)
    return event.respondWith(
      navigator.locks.request(
        BOOKKEEPING + lock,
        () => new Response('', { headers: { 'content-type': 'text/javascript' } }),
      ),
    );
  if (hasRetired || request.method !== 'GET' || !isFile(request.url)) return;
  const fetching = fetch(request);
  const keeping = fetching.then((response) =>
    response.status === 206 ? fetchAndKeep([request.url]) : keep(request.url, response.clone()),
  );
  const kept = keeping.catch(() => {});
  event.waitUntil(request.mode === 'navigate' ? kept.then(leaveIfGone) : kept);
  const answer = freshOrKept(fetching, async () =>
    findCopy(await open(), request, config.fallback && home + config.fallback),
  );
  event.respondWith(
    config.isolates && (request.mode === 'navigate' || request.destination.endsWith('worker'))
      ? answer.then(isolated)
      : answer,
  );
});
