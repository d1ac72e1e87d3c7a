// Shows a game only its own service workers. A frozen game's are not started, unless they are kept.
import { listen, override, redefine, wrap, wrapGetter, wrapResult } from './patch.js';
import { belongsToSite, within } from './urls.js';

const POLL_MS = 100;

/** @type {(scope: Scope, config: Config, move: Move) => void} */
export function isolateRegistrations(scope, config, move) {
  const container = scope.ServiceWorkerContainer?.prototype;
  if (!container) return;
  const isOwn = (/** @type {string | undefined} */ url) => {
    const path = url?.slice(origin.length) ?? '';
    return url && within(path, config.home) !== undefined && (FROZEN || !belongsToSite(config, path));
  };
  wrapResult(container, 'getRegistrations', (all) => all.filter((/** @type {ServiceWorkerRegistration} */ { scope }) => isOwn(scope)));
  wrap(container, 'getRegistration', async (native, [url]) => {
    const found = await native(move(url));
    return isOwn(found?.scope) ? found : undefined;
  });

  /** What a game that waits for its worker needs in order to carry on. @type {object | undefined} */
  let inert;
  wrap(container, 'register', async (native, [url, options]) => {
    if (config.keepsServiceWorker) return native(move(url), { ...options, scope: move(options?.scope) });
    const nothing = async () => true;
    const active = override(new EventTarget(), { state: 'activated', scriptURL: move(url), postMessage: nothing });
    const fields = { scope: origin + config.home, active, installing: null, waiting: null, update: nothing, unregister: nothing };
    return (inert ??= override(new EventTarget(), fields));
  });
  if (!FROZEN) return;

  // Today's worker controls these pages too, although it does not answer for them.
  wrapGetter(container, 'controller', (worker) => (isOwn(worker?.scriptURL) ? worker : null));
  redefine(container, 'ready', {
    /** @this {ServiceWorkerContainer} */
    get() {
      return new Promise((resolve) => {
        const poll = async () => {
          const found = /** @type {any} */ (inert ?? (await this.getRegistration()));
          if (found?.active) resolve(found);
          else setTimeout(poll, POLL_MS);
        };
        void poll();
      });
    },
  });
  listen(scope.navigator.serviceWorker, 'controllerchange', (event) => event.target.controller || event.stopImmediatePropagation());
}
