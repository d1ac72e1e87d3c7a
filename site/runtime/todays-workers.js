// Follows `today.js` where the game has a worker that lists the origin's storage. Such a worker would come upon the
// frozen versions' saves, so it gets the whole runtime. Any other starts as it would with no Perennial.
import { launchAddress } from './launch.js';
import { origin } from './origin.js';
import { attempt, wrap } from './patch.js';

const scope = /** @type {Scope} */ (globalThis);
const { site, listingWorkers = [] } = /** @type {TodaysConfig} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));

/** @param {string} script */
const listsStorage = (script) => listingWorkers.some((path) => script.split(/[?#]/)[0] === origin + site + path);

if (listingWorkers.length) {
  wrap(scope, ['Worker', 'SharedWorker'], (native, [given, options]) => {
    const script = attempt(() => new URL(given, document.baseURI).href) ?? '';
    // Under Trusted Types the browser would refuse any other address.
    if (!listsStorage(script) || scope.trustedTypes?.isScriptURL(given)) return native(given, options);
    return native(launchAddress(site, { script, isModule: options?.type === 'module' }), options);
  });
}
