// Finds the copy that answers a request.
import { keyOf } from './store.js';

/**
 * Hosts give a page several addresses, and some edit links to use another: `About.html`, `about` and `about/`.
 * @param {string} url
 */
const pageOf = (url) =>
  keyOf(url)
    .toLowerCase()
    .replace(/(\/index)?\.html$/, '');

/** @type {(cache: Cache, url: string, fallback: string | null) => Promise<Response | undefined>} */
async function findPage(cache, url, fallback) {
  const kept = (await cache.keys()).find((it) => pageOf(it.url) === pageOf(url));
  if (!kept) return fallback ? cache.match(keyOf(fallback)) : undefined;
  // Its relative links work only from its own folder.
  const folderOf = (/** @type {string} */ address) => keyOf(address).replace(/[^/]*$/, '');
  if (folderOf(kept.url) === folderOf(url)) return cache.match(kept);
  return Response.redirect(kept.url.replace(/\/index\.html$/, '/') + new URL(url).search);
}

/**
 * `fallback` is the page that answers the game's routes.
 * @type {(cache: Cache, request: Request, fallback: string | null) => Promise<Response | undefined>}
 */
export async function findCopy(cache, { url, mode, headers }, fallback) {
  const copy = await cache.match(keyOf(url));
  if (!copy) return mode === 'navigate' ? findPage(cache, url, fallback) : undefined;
  const [, first, last] = /^bytes=(\d+)-(\d*)$/.exec(headers.get('range') ?? '') ?? [];
  if (!first) return copy;
  const whole = await copy.blob();
  const part = whole.slice(Number(first), last ? Number(last) + 1 : undefined);
  const range = `bytes ${first}-${Number(first) + part.size - 1}/${whole.size}`;
  return new Response(part, { status: 206, headers: { 'content-type': whole.type, 'content-range': range } });
}
