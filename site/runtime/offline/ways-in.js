// Keeps the ways to a version that lie outside its folder: the gallery, and addresses such as `/v1` and `/classic/`.
import { WORKER_FILE } from '../site-files.js';
import { onceWorkersMayStart, tellWorker } from './report.js';

/** @typedef {import('./report.js').Loading} Loading */

/**
 * Its worker fetches the gallery when it is installed, and again at each message.
 * @type {(loading: Loading, site: string) => Promise<ServiceWorkerRegistration | undefined>}
 */
export const keepGallery = ({ register }, site) => register(`${site}versions/${WORKER_FILE}`).catch(() => undefined);

/**
 * Starts the worker of `signpost.js` for each name.
 * @type {(loading: Loading, site: string, names: string[]) => Promise<void>}
 */
export async function putUpSignposts({ register }, site, names) {
  for (const name of names) await register(site + WORKER_FILE, { scope: site + name }).catch(() => {});
}

/** @type {(loading: Loading, config: Pick<Config, 'site' | 'home' | 'version' | 'aliases'>) => void} */
export function keepWaysIn(loading, { site, home, version, aliases }) {
  onceWorkersMayStart(async () => {
    const gallery = await keepGallery(loading, site);
    // The copy may be older than this version.
    if (gallery?.active && !loading.hasOfflineWorker(home)) tellWorker(gallery, []);
    await putUpSignposts(loading, site, [`${version}`, ...aliases, 'versions']);
  });
}
