// Hides the runtime's and the frozen versions' names from today's game, which is all that its storage needs.
import { takeAreas } from '../saves/area.js';
import { makeRoom } from '../saves/spill.js';
import { replaceStorage } from './stand-ins.js';
import { todaysStorage } from './todays-storage.js';
import { watchGame } from './watching.js';

/** @type {(scope: Scope, game: SavingGame, browser: import('../saves/browser.js').BasicStorage | undefined) => void} */
export function patchTodaysStorage(scope, game, browser) {
  const areaOf = takeAreas(scope);
  replaceStorage(scope, (storage, isLocal) => {
    if (!isLocal || !browser) return todaysStorage(areaOf(storage), game.site);
    const view = todaysStorage(browser.local, game.site, (write) => makeRoom(browser, write));
    return watchGame(scope, game, browser, view);
  });
}
