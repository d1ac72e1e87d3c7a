// Hides the runtime's and the frozen versions' names from today's game, which is all that its storage needs.
import { takeAreas } from '../saves/area.js';
import { makeRoom } from '../saves/room.js';
import { replaceStorage } from './stand-ins.js';
import { todaysStorage } from './todays-storage.js';

/** @type {(scope: Scope, site: string, browser: import('../saves/browser.js').BasicStorage | undefined) => void} */
export function patchTodaysStorage(scope, site, browser) {
  const areaOf = takeAreas(scope);
  replaceStorage(scope, (storage, isLocal) =>
    isLocal && browser
      ? todaysStorage(browser.local, site, (write) => makeRoom(browser, site, write))
      : todaysStorage(areaOf(storage), site),
  );
}
