// A threaded build needs headers that some hosts cannot send. There a service worker adds them.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from '../saves/namespace.js';
import { WORKER_FILE } from '../site-files.js';

/**
 * Stops a page that needs the headers and came without them, and loads it again through the worker. Tells whether it
 * did.
 * @type {(storage: import('../saves/browser.js').BrowserStorage | undefined, config: Config) => boolean}
 */
export function reloadIsolated(storage, { home, needsIsolation }) {
  const workers = needsIsolation && top === window && attempt(() => navigator.serviceWorker);
  if (!workers || !storage) return false;
  // A browser that is not isolated after one try never will be, and the game can say so itself.
  const triedKey = `${BOOKKEEPING}isolating ${home}`;
  const hasTried = storage.session.get(triedKey) !== null;
  storage.session.remove(triedKey);
  if (hasTried || crossOriginIsolated) return false;
  attempt(() => storage.session.set(triedKey, ''));
  if (storage.session.get(triedKey) === null) return false;

  stop();
  const reload = () => location.reload();
  workers.register(home + WORKER_FILE).then(({ active, installing, waiting }) => {
    const worker = installing ?? waiting;
    if (active || !worker) reload();
    else worker.onstatechange = () => /activated|redundant/.test(worker.state) && reload();
  }, reload);
  return true;
}
