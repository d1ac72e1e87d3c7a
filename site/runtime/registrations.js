// Shows a game only its own service workers. A frozen game's are not started, unless they are kept.
import { origin } from './origin.js';
import { listen, nativeGetter, override, redefine, wrap, wrapGetter, wrapResult } from './patch.js';
import { isOutsideTodaysGame, within } from './urls.js';

const POLL_MS = 100;

/** @type {(scope: Scope, config: Config, addresses: import('./address/addresses.js').Addresses) => void} */
export function isolateRegistrations(scope, config, { toReal, toRealRoute, toSeen, resolve }) {
  const container = scope.ServiceWorkerContainer?.prototype;
  if (!container) return;
  const scopeOf = nativeGetter(scope.ServiceWorkerRegistration.prototype, 'scope');
  const scriptOf = nativeGetter(scope.ServiceWorker?.prototype, 'scriptURL');
  const isOwn = (/** @type {string | undefined} */ url) => {
    const path = url?.slice(origin.length) ?? '';
    // With no slash, a version's name is the scope of a worker of the site's.
    if (FROZEN) return path.startsWith(config.home);
    return url && within(path, config.home) !== undefined && !isOutsideTodaysGame(config, path);
  };
  /**
   * Unless the game's is kept, a worker in its folder is the site's.
   * @param {ServiceWorkerRegistration | undefined} registration
   */
  const isGames = (registration) => config.keepsServiceWorker && !!registration && isOwn(scopeOf(registration));
  wrapResult(container, 'getRegistrations', (all) => all.filter(isGames));
  wrap(container, 'getRegistration', async (native, [url]) => {
    const found = await native(toRealRoute(url));
    return isGames(found) ? found : undefined;
  });

  /**
   * What a game that waits for its worker needs in order to carry on.
   * @type {object | undefined}
   */
  let inert;
  wrap(container, 'register', async (native, [url, options]) => {
    if (config.keepsServiceWorker) return native(toReal(url), { ...options, scope: toRealRoute(options?.scope) });
    const nothing = async () => true;
    const active = override(new EventTarget(), {
      state: 'activated',
      scriptURL: toSeen(resolve(url)),
      postMessage: nothing,
    });
    const fields = {
      scope: origin + config.built,
      active,
      installing: null,
      waiting: null,
      update: nothing,
      unregister: nothing,
    };
    inert ??= override(new EventTarget(), fields);
    return inert;
  });
  if (!FROZEN) return;

  // Today's worker controls these pages too, although it does not answer for them.
  wrapGetter(container, 'controller', (worker) =>
    worker && config.keepsServiceWorker && isOwn(scriptOf(worker)) ? worker : null,
  );
  redefine(container, 'ready', {
    /** @this {ServiceWorkerContainer} */
    get() {
      return new Promise((fulfil) => {
        const poll = async () => {
          const found = /** @type {any} */ (inert ?? (await this.getRegistration()));
          if (found?.active) fulfil(found);
          else setTimeout(poll, POLL_MS);
        };
        void poll();
      });
    },
  });
  listen(
    scope.navigator.serviceWorker,
    'controllerchange',
    (event) => event.target.controller || event.stopImmediatePropagation(),
  );
}
