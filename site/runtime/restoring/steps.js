// What a restore, an import or a clearing does to one game's saves, and what it leaves alone.
import { readBackup } from '../backups/reading.js';
import { NOTHING, namesOf, only, readSaves, withoutCredentials } from '../saves/contents.js';
import { credentialRules } from '../saves/credentials.js';
import { areSame } from '../saves/sizes.js';
import { readGame } from './game-saves.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {import('../saves/used-names.js').SaveName} SaveName */
/** @typedef {import('../backups/ledger.js').Backup} Backup */

/**
 * @typedef {object} Step
 * @property {SavingGame} game
 * @property {Saves} put
 * @property {boolean} [dropsRest] The game's other saves go.
 * @property {boolean} [inherits]
 * @property {boolean} [putsAll] Even the backup's names of unknown owner.
 * @property {import('../saves/writer.js').Label} [label] The build that wrote `put`.
 * @property {Pick<Backup, 'id' | 'leftOut' | 'isPartial'>} [backup] Where `put` is from, whoever's names it has.
 */

/**
 * `before` is what the game has now under the names that `change` touches.
 * @typedef {Step & { now: import('./game-saves.js').GameSaves, change: import('./game-saves.js').Change,
 *   before: Saves }} Plan
 */

/** On these hosts the site at the root shares its origin with its owner's other projects. */
const SHARED_HOST = /\.(github\.io|gitlab\.io|codeberg\.page)$/;

/** @param {SaveName} name */
const isKey = (name) => name.startsWith('key ');

/** @type {(leftOut: Backup['leftOut'], name: SaveName) => boolean} */
export const isAmong = (leftOut, name) =>
  leftOut.some((part) => (part.kind === 'keys' ? isKey(name) : name === `${part.kind} ${part.name}`));

/** @type {(browser: BrowserStorage, game: SavingGame, backup: Backup) => Promise<Step>} */
export async function restoringStep(browser, game, backup) {
  const { saves, leftOut } = await readBackup(browser.vault, backup, credentialRules(game));
  const { id, label, isPartial, inherits = false } = backup;
  // A cookie that was to end with its session has, and one for a wider path may be another project's.
  const cookies = saves.cookies
    .filter(({ expires }) => expires === undefined || (expires ?? 0) > Date.now())
    .filter(({ path = '/' }) => game.frozen || path.startsWith(backup.home))
    .map((cookie) => (backup.home === game.home ? cookie : { ...cookie, path: game.home }));
  // An import of format 2 noted no names, and its undo takes back whatever it replaced.
  const putsAll = backup.date === null && backup.reason === 'import';
  return {
    game,
    put: { ...saves, cookies },
    dropsRest: true,
    inherits,
    label,
    putsAll,
    backup: { id, leftOut, isPartial },
  };
}

/**
 * Another project's names stay as they are. So does what the backup left out, and what holds only credentials.
 * @type {(browser: BrowserStorage, step: Step, ticked: SaveName[]) => Promise<Plan>}
 */
export async function planStep(browser, step, ticked) {
  const { game, dropsRest, inherits, backup } = step;
  const now = await readGame(browser, game);
  const presentKeys = new Set(namesOf(now.seen));
  const isOwn = (/** @type {SaveName} */ name) => now.isOwn(name) || ticked.includes(name);
  // What a worker of the game's stores is not noted, but no worker has keys.
  const hasOwnOrigin = game.site === '/' && !SHARED_HOST.test(location.hostname);
  const put = only(
    step.put,
    (name) => !backup || !!step.putsAll || isOwn(name) || (hasOwnOrigin && !presentKeys.has(name)),
  );
  const replaced = new Set(namesOf(put));

  /** @param {SaveName} name */
  const isLeftOut = (name) => !!backup && ((!!backup.isPartial && !isKey(name)) || isAmong(backup.leftOut, name));
  /** @param {SaveName} name */
  const isReached = (name) => replaced.has(name) || (!!dropsRest && isOwn(name) && !isLeftOut(name));
  const reached = await readSaves(browser, game, now.seen, isReached);
  const saved = new Set(namesOf(withoutCredentials(reached, credentialRules(game))));
  const before = only(reached, (name) => replaced.has(name) || saved.has(name));
  return { ...step, now, before, change: { put, drop: dropsRest ? before : NOTHING, inherits } };
}

/** @param {Plan} plan */
export async function changesNothing({ now, before, change: { put, inherits } }) {
  /** @param {Saves} saves */
  const compared = ({ items, databases, files }) => [items.map((it) => JSON.stringify(it)).sort(), databases, files];
  /** @param {Saves['cookies'][0]} cookie */
  const isSet = ({ name, value }) => before.cookies.some((it) => it.name === name && it.value === value);
  const endsInheritance = now.about.inherits && inherits === false;
  return !endsInheritance && put.cookies.every(isSet) && (await areSame(compared(before), compared(put)));
}
