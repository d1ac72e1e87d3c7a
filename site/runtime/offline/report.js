// Starts the worker that keeps a version offline, and tells it what the first visit loaded without it.
import { origin } from '../origin.js';
import { attempt, bound, nativeGetter } from '../patch.js';
import { BOOKKEEPING } from '../saves/namespace.js';
import { WORKER_FILE } from '../site-files.js';

/**
 * The browser's own means of starting that worker, and of telling what was loaded.
 * @param {Scope} scope
 */
export function takeLoading(scope) {
  const { document, location } = scope;
  const workers = document && attempt(() => scope.navigator.serviceWorker);
  const getRegistration = bound(workers, 'getRegistration');
  const scopeOf = nativeGetter(scope.ServiceWorkerRegistration?.prototype, 'scope');
  const scriptOf = nativeGetter(scope.ServiceWorker?.prototype, 'scriptURL');
  const controller = workers?.controller?.scriptURL;
  return {
    document,
    location,
    /** @param {string} home */
    hasOfflineWorker: (home) => controller === origin + home + WORKER_FILE,
    /** @type {ServiceWorkerContainer['register']} */
    register: bound(workers, 'register'),
    /** @type {(page: string) => Promise<{ scope: string, script: string } | undefined>} */
    async workerAt(page) {
      const registration = await getRegistration?.(page);
      return registration?.active ? { scope: scopeOf(registration), script: scriptOf(registration.active) } : undefined;
    },
    urlOfEntry: nativeGetter(PerformanceEntry.prototype, 'name'),
  };
}

/** @typedef {ReturnType<typeof takeLoading>} Loading */

/** The browser would report a refusal as an error of the game's. */
function policyAllowsWorker() {
  const meta = document.querySelector('meta[http-equiv][content*="-src" i],meta[content*="trusted-types" i]');
  const policy = meta?.getAttribute('content');
  if (!policy) return true;
  return (
    /(default|script)-src[^;]*'self'/.test(policy) && !/(worker|child)-src|trusted-types|strict-dynamic/.test(policy)
  );
}

/**
 * Runs `start` when the page has loaded, unless its policy forbids workers. A failure costs only the offline copy.
 * @param {() => unknown} start
 */
export function onceWorkersMayStart(start) {
  const run = async () => policyAllowsWorker() && (await start());
  const tryToRun = () => void run().catch(() => {});
  if (document.readyState === 'complete') tryToRun();
  else addEventListener('load', tryToRun);
}

/** @type {(registration: ServiceWorkerRegistration | undefined, urls: string[]) => void} */
export const tellWorker = (registration, urls) =>
  (registration?.installing ?? registration?.waiting ?? registration?.active)?.postMessage(urls);

/** @type {(loading: Loading, home: string) => void} */
export function reportLoadedFiles({ document, location, hasOfflineWorker, register, urlOfEntry }, home) {
  if (!isSecureContext || hasOfflineWorker(home)) return;
  // A game's workers cannot reach it, so their page speaks for them.
  const channel = new BroadcastChannel(`${BOOKKEEPING}loaded ${home}`);
  /** @type {Promise<ServiceWorkerRegistration>} */
  const registered = new Promise((resolve) => {
    if (document) onceWorkersMayStart(() => resolve(register(home + WORKER_FILE)));
  });
  /** @param {string[]} urls */
  async function tell(urls) {
    if (!document) return channel.postMessage(urls);
    return tellWorker(await registered.catch(() => undefined), urls);
  }
  if (document) channel.onmessage = ({ data }) => tell(data);
  void tell([location.href]);
  const observer = new PerformanceObserver((list) => tell(list.getEntries().map(urlOfEntry)));
  observer.observe({ type: 'resource', buffered: true });
}
