// Moves the URLs that a game requests or navigates to.
import { listen, wrap, wrapArgument } from './patch.js';

/** @type {(scope: Scope, move: Move) => void} */
export function moveRequests(scope, move) {
  wrapArgument(scope, 'fetch Request EventSource Audio open', move);
  wrapArgument(scope.XMLHttpRequest?.prototype, 'open', move, 1);
  wrapArgument(scope.Navigator?.prototype, 'sendBeacon', move);
  wrapArgument(scope.Worklet?.prototype, 'addModule', move);
  wrapArgument(scope.History?.prototype, 'pushState replaceState', move, 2);
  wrapArgument(scope.Cache?.prototype, 'add put match matchAll delete keys', move);
  wrapArgument(scope.Cache?.prototype, 'addAll', (urls) => [...urls].map(move));
  wrapArgument(scope.CacheStorage?.prototype, 'match', move);
  wrap(scope, 'importScripts', (native, urls) => native(...urls.map(move)));

  // `location` cannot be patched, so a navigation that it starts is cancelled and made again.
  listen(scope.navigation, 'navigate', (event) => {
    const { url } = event.destination;
    const moved = move(url);
    // Links were moved when they were written; one that still leaves spells out this site on purpose.
    const deliberate = (event.sourceElement || event.userInitiated) && url.startsWith(`${origin}/`);
    if (moved === url || deliberate || event.formData || !/push|replace/.test(event.navigationType)) return;
    event.preventDefault();
    event.stopImmediatePropagation();
    scope.location[event.navigationType === 'push' ? 'assign' : 'replace'](moved);
  });
}
