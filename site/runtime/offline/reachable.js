// Which games a player can open just now.
import { origin } from '../origin.js';
import { ONLINE_FILE, WORKER_FILE } from '../site-files.js';

const ASK_AGAIN_MS = 3000;

/**
 * It asks for a script, since a page's policy may forbid `fetch`, and one that let this code load allows that.
 * @type {(site: string) => Promise<boolean>}
 */
const answers = (site) =>
  import(`${origin}${site}${ONLINE_FILE}?${Math.random()}`).then(
    () => true,
    () => false,
  );

/**
 * Tells `show` whether the site is out of reach, for as long as `isWatched`. Only a request that has failed counts:
 * slow is not offline.
 * @type {(site: string, show: (isOffline: boolean) => unknown, isWatched: () => boolean) => Promise<void>}
 */
export async function watchSite(site, show, isWatched) {
  while (isWatched()) {
    const doubt = setTimeout(() => show(false), ASK_AGAIN_MS);
    const isOffline = !(await answers(site));
    clearTimeout(doubt);
    await show(isOffline);
    await new Promise((resolve) =>
      isOffline ? setTimeout(resolve, ASK_AGAIN_MS) : addEventListener('offline', resolve, { once: true }),
    );
  }
}

/**
 * The browser's own means, which see every version's caches and workers.
 * @typedef {{ match: CacheStorage['match'] | undefined, workerAt: import('./report.js').Loading['workerAt'] }} Device
 */

/**
 * Whether `page`, of the game in the folder `home`, cannot open without the site.
 * @type {(device: Device, home: string, page: string) => Promise<boolean>}
 */
export async function needsNetwork({ match, workerAt }, home, page) {
  const worker = await workerAt(page).catch(() => undefined);
  if (!worker?.scope.startsWith(origin + home)) return true;
  // Only a game's own worker knows what it can answer.
  if (!worker.script.endsWith(WORKER_FILE)) return false;
  const file = page.replace(/[?#].*/, '').replace(/\/$/, '/index.html');
  return !(await match?.(file).catch(() => undefined));
}
