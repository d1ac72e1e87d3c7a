// Everything that the whole runtime does to one window or worker.
import { addressesOf } from '../address/addresses.js';
import { moveAddresses } from '../address/install.js';
import { rewritingOf } from '../address/rewriting.js';
import { attempt, listen, revocably, wrap, wrapGetter } from '../patch.js';
import { asStored } from '../portal.js';
import { isolateRegistrations } from '../registrations.js';
import { patchFrozenStorage } from '../storage/frozen.js';
import { isolateNames } from '../storage/names.js';
import { patchTodaysStorage } from '../storage/todays.js';
import { reachWorkers } from '../workers.js';
import { definePerennial } from './public-object.js';

/**
 * @typedef {object} Prepared What the earlier steps of starting have made.
 * @property {string} runtime This script's own text, for workers that cannot load it.
 * @property {import('../saves/browser.js').BasicStorage | undefined} storage
 * @property {import('./frozen-saves.js').FrozenSaves | undefined} saves
 * @property {string | undefined} workerScript A worker's own address, if it was started through the runtime's file.
 */

/** @type {(scope: Scope, config: Config, prepared: Prepared) => import('../address/addresses.js').Addresses} */
export function patch(scope, config, prepared) {
  const { document } = scope;
  const { runtime, storage, saves, workerScript } = prepared;
  const addresses = addressesOf(scope, config, workerScript);
  const game = asStored(config);
  const uninstall = revocably(() => {
    isolateNames(scope, game);
    if (document && FROZEN) patchFrozenStorage(scope, game, addresses.toRealRoute, saves);
    if (document && !FROZEN) patchTodaysStorage(scope, game, storage);
    // A sandboxed frame may not even look at its service workers.
    attempt(() => isolateRegistrations(scope, config, addresses));

    const rewriting = rewritingOf(scope, config, addresses);
    moveAddresses(scope, config, addresses, rewriting, !!workerScript);
    reachWorkers(scope, config, runtime, addresses, rewriting.blobs);
    if (document) reachBlankWindows(scope, (blank) => patch(blank, config, prepared));

    // A frozen page takes this as the sign that all of the above has worked.
    definePerennial(scope, config, {
      // Versions that were frozen in format 1 have this around each computed `import()`.
      specifier: (/** @type {unknown} */ name) => rewriting.specifier(`${name}`),
      installed: { document, saves, game, storage, uninstall: () => uninstall() },
    });
  });
  return addresses;
}

/**
 * A blank frame or pop-up loads no page, and so no runtime, yet shares the origin's storage.
 * @type {(scope: Scope, patchWindow: (blank: Scope) => unknown) => void}
 */
function reachBlankWindows(scope, patchWindow) {
  /** @param {any} view */
  function adopt(view) {
    // A window of another origin throws.
    attempt(() => view.perennial || view.location.protocol.startsWith('http') || patchWindow(view));
    return view;
  }
  for (const { prototype } of [scope.HTMLIFrameElement, scope.HTMLFrameElement, scope.HTMLObjectElement]) {
    wrapGetter(prototype, 'contentWindow', adopt);
    wrapGetter(prototype, 'contentDocument', (inner) => {
      adopt(inner?.defaultView);
      return inner;
    });
  }
  // A blank frame loads as it is inserted, before the game can reach it as `frames[0]`.
  listen(scope.document, 'load', (event) => event.target.contentWindow);
  wrap(scope, 'open', (native, args) => adopt(native(...args)));
}
