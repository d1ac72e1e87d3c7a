// Gives a frozen version's page the storage and the cookies that are its own.
import { attempt, bound, wrap } from '../patch.js';
import { takeAreas } from '../saves/area.js';
import { cookieJar } from '../saves/cookie-jar.js';
import { dropIfTooNew } from '../hand-over/giving.js';
import { evictCachedPagesWhileOpening } from '../saves/opening.js';
import { patchCookies } from './cookies.js';
import { frozenSession } from './frozen-session.js';
import { frozenStorage } from './frozen-storage.js';
import { replaceStorage } from './stand-ins.js';
import { watchGame } from './watching.js';

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {Move} toRealRoute
 * @param {{ browser: import('../saves/browser.js').BrowserStorage, records:
 * import('../hand-over/version.js').VersionRecords }
 *   | undefined} saves There are none where storage is blocked.
 */
export function patchFrozenStorage(scope, config, toRealRoute, saves) {
  const areaOf = takeAreas(scope);
  const { StorageEvent, document } = scope;
  const dispatch = bound(scope, 'dispatchEvent');
  replaceStorage(scope, (storageArea, isLocal) => {
    if (!isLocal || !saves) return frozenSession(areaOf(storageArea), config);
    const view = frozenStorage(saves.records.items, saves.browser.local, config, (change) => {
      // A frame that was removed can make no event.
      setTimeout(() =>
        attempt(() => dispatch(new StorageEvent('storage', { ...change, storageArea, url: document.URL }))),
      );
    });
    return watchGame(scope, config, saves.browser, view);
  });
  patchCookies(scope, config, toRealRoute, saves && cookieJar(saves.browser, config.home, saves.records.cookies));
  if (!saves) return;

  wrap(scope.IDBFactory?.prototype, 'open', (native, args) => {
    dropIfTooNew(saves.browser, config.home, saves.records.items, { name: `${args[0]}`, version: args[1] });
    return evictCachedPagesWhileOpening(native(...args));
  });
}
