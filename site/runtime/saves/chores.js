// Work that only some players' pages have. Where `localStorage` lists any, the page loads `in-game.js` beside the game.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';

/**
 * `offer`: there may be a backup to offer. `count`: the time of play is counted. `watch`: backups are large enough to
 * be in the game's way.
 * @typedef {'offer' | 'count' | 'watch'} Chore
 * @typedef {import('./area.js').Area} Area
 */

/** @param {string} home */
export const choresKey = (home) => `${BOOKKEEPING}chores ${home}`;

/** @type {(local: Area, home: string) => string[]} */
export const choresOf = (local, home) => local.get(choresKey(home))?.split(' ') ?? [];

/** @type {(local: Area, home: string, chore: Chore, isDue?: boolean) => void} */
export function setChore(local, home, chore, isDue = true) {
  const chores = [...choresOf(local, home).filter((it) => it !== chore), ...(isDue ? [chore] : [])];
  if (chores.length) attempt(() => local.set(choresKey(home), chores.sort().join(' ')));
  else local.remove(choresKey(home));
}
