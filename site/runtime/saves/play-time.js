// How long a game has been played, which decides between a version's own saves and those of its time at the root.
// Today's game is counted only once the player has opened a frozen version of its own line.
import { attempt, listen } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';

/** @typedef {import('./area.js').Area} Area */

/** The time between two presses is play, up to this much. */
const LONGEST_PAUSE_MS = 30_000;
const SHORTEST_STEP_MS = 1000;

/** @param {string} home */
const playedKey = (home) => `${BOOKKEEPING}played ${home}`;

/**
 * In milliseconds. It starts again from nothing if `localStorage` is cleared or runs full.
 * @type {(local: Area, home: string) => number}
 */
export const playTime = (local, home) => Number(local.get(playedKey(home)));

/** @type {(scope: Scope, local: Area, home: string) => void} */
export function countPlay(scope, local, home) {
  let countedUpTo = 0;
  listen(scope, ['keydown', 'pointerdown'], ({ timeStamp }) => {
    const pause = timeStamp - countedUpTo;
    if (pause < SHORTEST_STEP_MS) return;
    countedUpTo = timeStamp;
    const played = playTime(local, home) + Math.round(Math.min(pause, LONGEST_PAUSE_MS));
    attempt(() => local.set(playedKey(home), `${played}`));
  });
}
