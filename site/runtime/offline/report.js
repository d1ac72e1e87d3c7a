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
  const controller = workers?.controller?.scriptURL;
  return {
    document,
    location,
    /** @param {string} home */
    hasOfflineWorker: (home) => controller === origin + home + WORKER_FILE,
    /** @type {ServiceWorkerContainer['register']} */
    register: bound(workers, 'register'),
    urlOfEntry: nativeGetter(PerformanceEntry.prototype, 'name'),
  };
}

/** The browser would report a refusal as an error of the game's. */
function policyAllowsWorker() {
  const meta = document.querySelector('meta[http-equiv][content*="-src" i],meta[content*="trusted-types" i]');
  const policy = meta?.getAttribute('content');
  if (!policy) return true;
  return (
    /(default|script)-src[^;]*'self'/.test(policy) && !/(worker|child)-src|trusted-types|strict-dynamic/.test(policy)
  );
}

/** @type {(loading: ReturnType<typeof takeLoading>, home: string) => void} */
export function reportLoadedFiles({ document, location, hasOfflineWorker, register, urlOfEntry }, home) {
  if (!isSecureContext || hasOfflineWorker(home)) return;
  // A game's workers cannot reach it, so their page speaks for them.
  const channel = new BroadcastChannel(`${BOOKKEEPING}loaded ${home}`);
  /** @type {Promise<ServiceWorkerRegistration>} */
  const registered = new Promise((resolve) => {
    addEventListener('load', () => policyAllowsWorker() && attempt(() => resolve(register(home + WORKER_FILE))));
  });
  /** @param {string[]} urls */
  async function tell(urls) {
    if (!document) return channel.postMessage(urls);
    const registration = await registered.catch(() => undefined);
    return (registration?.installing ?? registration?.waiting ?? registration?.active)?.postMessage(urls);
  }
  if (document) channel.onmessage = ({ data }) => tell(data);
  void tell([location.href]);
  const observer = new PerformanceObserver((list) => tell(list.getEntries().map(urlOfEntry)));
  observer.observe({ type: 'resource', buffered: true });
}
