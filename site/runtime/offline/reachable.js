// Which games a player can open just now.

const LONGEST_WAIT_MS = 2500;

/**
 * No service worker of the site's answers a HEAD.
 * @type {(request: typeof fetch, site: string) => Promise<boolean>}
 */
export function isOnline(request, site) {
  const answer = request(`${site}versions/catalog.json`, { method: 'HEAD', cache: 'no-store' }).then(
    ({ status }) => status < 500,
    () => false,
  );
  return Promise.race([answer, new Promise((resolve) => setTimeout(resolve, LONGEST_WAIT_MS, false))]);
}

/**
 * `match` searches every cache, so it also finds what today's game keeps for itself.
 * @type {(match: CacheStorage['match'] | undefined, page: string) => Promise<boolean>}
 */
export async function isOnDevice(match, page) {
  const copies = await Promise.all(
    [page, page.replace(/\/$/, '/index.html')].map((url) =>
      match?.(url, { ignoreSearch: true }).catch(() => undefined),
    ),
  );
  return copies.some(Boolean);
}
