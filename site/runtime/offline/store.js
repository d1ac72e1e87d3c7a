// The copies of a version's files that a browser keeps for playing offline: one cache for each edition of the version.
import { BOOKKEEPING } from '../saves/namespace.js';
import { RUNTIME_FILE } from '../site-files.js';

/** The list of a version's files. In a cache, it is the sign that all of them are there. */
export const LIST_FILE = 'perennial-files.json';
const DOWNLOADS_AT_ONCE = 6;
/** The copies may take this share of the room that the site's saves have too. */
const SHARE_OF_QUOTA = 1 / 3;

/** @param {string} [home] */
export const cachePrefix = (home) => `${BOOKKEEPING}offline ${home ? `${home} ` : ''}`;
/** @param {OfflineConfig} game */
export const cacheName = ({ home, listHash, runtimeHash }) => cachePrefix(home) + listHash + runtimeHash;
/** @param {string} home */
export const cachesOf = async (home) => (await caches.keys()).filter((name) => name.startsWith(cachePrefix(home)));

/**
 * One spelling for each file.
 * @param {string} url
 */
export function keyOf(url) {
  const path = new URL(url, origin).pathname.replace(/\/$/, '/index.html');
  return path.replace(/(%[\da-f]{2})+/gi, (escaped) =>
    encodeURI(new URLSearchParams(`_=${escaped}`).get('_') ?? '').replace(/[?#]/g, encodeURIComponent),
  );
}

/** @param {number} bytes */
export async function hasRoom(bytes) {
  const { usage = 0, quota = Infinity } = (await navigator.storage?.estimate?.()) ?? {};
  return usage + bytes < quota * SHARE_OF_QUOTA;
}

/**
 * A response that was redirected cannot answer a navigation, and a worker needs the address that it asked for.
 * @type {(body: BodyInit | null, response: Response) => Response}
 */
export const withoutAddress = (body, { headers }) => new Response(body, { headers });

/**
 * How the list writes a SHA-256.
 * @param {ArrayBuffer} bytes
 */
async function hashOf(bytes) {
  const digest = new Uint8Array(await crypto.subtle.digest('SHA-256', bytes));
  return btoa(String.fromCharCode(...digest.slice(0, 9)));
}

/**
 * Hosts edit pages: they shorten links, and add their own scripts. So a page need only be one of a frozen version.
 * A piece of HTML that a game fetches has no runtime to show that, and is no whole document either.
 * @type {(url: string, bytes: ArrayBuffer) => boolean}
 */
function isEditedPage(url, bytes) {
  if (!/\.x?html?$/i.test(url)) return false;
  const text = new TextDecoder().decode(bytes);
  return text.includes(RUNTIME_FILE) || (text.includes('<') && !/<(!doctype|title)/i.test(text));
}

/** @type {(url: string, hash: string, earlier: Cache[], signal?: AbortSignal) => Promise<[Response, ArrayBuffer]>} */
async function checked(url, hash, earlier, signal) {
  for (const cache of earlier) {
    const copy = await cache.match(keyOf(url));
    const bytes = await copy?.arrayBuffer();
    if (copy && bytes && (await hashOf(bytes)) === hash) return [copy, bytes];
  }
  const response = await fetch(url, { cache: 'no-cache', signal });
  if (!response.ok) throw new Error(`${url} is missing`);
  const bytes = await response.arrayBuffer();
  // A file that the browser unpacks has no hash in the list.
  if (hash && (await hashOf(bytes)) !== hash && !isEditedPage(url, bytes))
    throw new Error(`${url} is not what it should be; the site may have just changed`);
  return [response, bytes];
}

/**
 * Fetches all that the version's caches lack, and checks each file against its hash.
 * @type {(game: OfflineConfig, progress?: (bytes: number) => void, signal?: AbortSignal) => Promise<void>}
 */
export async function keepWhole(game, progress, signal) {
  const { home, site, listHash, runtimeHash, bytes: size } = game;
  if (!(await hasRoom(size))) throw new Error('it would take the room that your saves need');
  const [list, listBytes] = await checked(home + LIST_FILE, listHash, [], signal);
  const [cache, ...earlier] = await Promise.all(
    [cacheName(game), ...(await cachesOf(home))].map((name) => caches.open(name)),
  );
  /**
   * By folder from the site's, each file's hash and then its name.
   * @type {Record<string, string[]>}
   */
  const folders = await new Response(listBytes).json();
  const files = Object.entries(folders).flatMap(([folder, entries]) =>
    entries.map((entry) => [site + folder + entry.slice(12), entry.slice(0, 12).trim()]),
  );
  files.push([home + RUNTIME_FILE, runtimeHash]);
  let done = 0;
  async function work() {
    for (let file; (file = files.pop());) {
      const [response, bytes] = await checked(file[0], file[1], earlier, signal);
      await cache.put(keyOf(file[0]), withoutAddress(bytes, response));
      progress?.((done += bytes.byteLength));
    }
  }
  const ends = await Promise.allSettled(
    Array.from({ length: DOWNLOADS_AT_ONCE }, () =>
      work().catch((error) => ((files.length = 0), Promise.reject(error))),
    ),
  );
  for (const end of ends) if (end.status === 'rejected') throw end.reason;
  await cache.put(home + LIST_FILE, withoutAddress(listBytes, list));
}

/** @param {string} home */
export async function isKeptWhole(home) {
  const lists = await Promise.all(
    (await cachesOf(home)).map((name) => caches.match(home + LIST_FILE, { cacheName: name })),
  );
  return lists.some(Boolean);
}
