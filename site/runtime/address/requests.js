// Moves the URLs that a game requests or navigates to.
import { origin } from '../origin.js';
import { listen, nativeGetter, wrap, wrapArgument } from '../patch.js';

/**
 * @type {(scope: Scope, addresses: import('./addresses.js').Addresses, integrity: (metadata: string) => string) =>
 * void}
 */
export function moveRequests(scope, { toReal }, integrity) {
  wrap(scope, ['fetch', 'Request'], (native, args) => {
    if (args.length > 0) args[0] = toReal(args[0]);
    const metadata = args[1]?.integrity;
    if (metadata && !integrity(`${metadata}`)) args[1] = { ...args[1], integrity: '' };
    return native(...args);
  });
  wrapArgument(scope, ['EventSource', 'Audio'], toReal);
  wrapArgument(scope.XMLHttpRequest?.prototype, 'open', toReal, 1);
  wrapArgument(scope.Navigator?.prototype, 'sendBeacon', toReal);
  wrapArgument(scope.Cache?.prototype, ['add', 'put', 'match', 'matchAll', 'delete', 'keys'], toReal);
  wrapArgument(scope.Cache?.prototype, 'addAll', (urls) => [...urls].map(toReal));
  wrapArgument(scope.CacheStorage?.prototype, 'match', toReal);
  wrapArgument(scope.Clients?.prototype, 'openWindow', toReal);
  wrapArgument(scope.WindowClient?.prototype, 'navigate', toReal);

  /** @type {(options: any) => any} */
  const withPictures = (options) =>
    options && { ...options, icon: toReal(options.icon), badge: toReal(options.badge), image: toReal(options.image) };
  wrapArgument(scope, 'Notification', withPictures, 1);
  wrapArgument(scope.ServiceWorkerRegistration?.prototype, 'showNotification', withPictures, 1);
  wrapArgument(scope, 'MediaMetadata', (data) =>
    data?.artwork
      ? { ...data, artwork: [...data.artwork].map((picture) => ({ ...picture, src: toReal(picture.src) })) }
      : data,
  );
}

/** @type {(scope: Scope, toRealScript: Move) => void} */
export function moveScriptRequests(scope, toRealScript) {
  wrapArgument(scope.Worklet?.prototype, 'addModule', toRealScript);
  wrap(scope, 'importScripts', (native, urls) => native(...urls.map(toRealScript)));
}

/**
 * @type {(scope: Scope, addresses: import('./addresses.js').Addresses, blobs:
 * import('./rewriting.js').Rewriting['blobs']) => void}
 */
export function moveNavigation(scope, { toRealRoute, toRealPage, toPage }, blobs) {
  const { location } = scope;
  /** @type {Move} */
  const toEntry = (url) => toPage(toRealRoute(url));
  wrapArgument(scope, 'open', (url) => toRealPage(blobs.adapt(url, 'page')));
  wrapArgument(scope.History.prototype, ['pushState', 'replaceState'], toEntry, 2);
  wrapArgument(scope.Navigation?.prototype, 'navigate', toEntry);
  wrapArgument(scope.NavigationPrecommitController?.prototype, 'redirect', toEntry);

  // Code that was not edited still has the real `location`. A navigation that it starts is cancelled and made again.
  const urlOf = nativeGetter(scope.NavigationDestination?.prototype, 'url');
  listen(scope.navigation, 'navigate', (event) => {
    const url = urlOf(event.destination);
    const moved = toRealRoute(url);
    // Links were moved when they were written; one that still leaves spells out this site on purpose.
    const deliberate = (event.sourceElement || event.userInitiated) && url.startsWith(`${origin}/`);
    if (moved === url || deliberate || event.formData || !/push|replace/.test(event.navigationType)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    location[event.navigationType === 'push' ? 'assign' : 'replace'](moved);
  });

  // A link to a blob is a page only if it is followed, and not downloaded.
  listen(scope, 'click', (event) => {
    const link = event.target.closest?.('a[href^="blob:"]:not([download])');
    if (link) link.href = blobs.adapt(link.href, 'page');
  });
}
