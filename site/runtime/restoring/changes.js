// A change to the saves of one game or several. It has a backup before it, and is made whole or not at all.
import { changeLedger } from '../backups/ledger.js';
import { afterRun } from '../backups/lineage.js';
import { prepareRoot } from '../backups/root.js';
import { withBackups } from '../backups/store.js';
import { loadVersion } from '../hand-over/hand-over.js';
import { backUp } from '../hand-over/own-saves.js';
import { namesOf, only, readSaves } from '../saves/contents.js';
import { tellOtherTabs } from '../saves/other-tabs.js';
import { replaceStored, tryDatabases } from '../saves/replacing.js';
import { nameNoter } from '../saves/used-names.js';
import { labelOf } from '../saves/writer.js';
import { changeHeld, readGame, withRecords } from './game-saves.js';
import { changesNothing, isAmong, planStep } from './steps.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./steps.js').Plan} Plan */

/**
 * @typedef {object} Options
 * @property {import('../backups/ledger.js').Backup['reason']} reason
 * @property {import('../saves/used-names.js').SaveName[]} [ticked] Names that the player says are the game's.
 * @property {boolean} [withoutBackup] The player has agreed to go on where no backup can be made.
 * @property {() => void} [onBlocked]
 */

/** The name of the error by which a change stops, before it has changed anything. */
export const NO_BACKUP = 'NoBackup';

/**
 * Gets a game's saves ready to be read, as a visit would.
 * @type {(browser: BrowserStorage, game: SavingGame) => Promise<void>}
 */
export async function settle(browser, game) {
  if (game.frozen && !game.isGone) await withRecords(browser, game, ({ items }) => loadVersion(browser, game, items));
}

/** @type {(browser: BrowserStorage, steps: import('./steps.js').Step[], options: Options) => Promise<void>} */
export async function carryOut(browser, steps, options) {
  // Today's saves may still be an earlier build's, which its version is to get.
  for (const { game } of steps) await (game.frozen ? settle(browser, game) : prepareRoot(browser, game));
  await withBackups(browser, steps[0].game.site, async () => {
    for (const { put } of steps) await tryDatabases(browser, put);
    for (const { game } of steps) tellOtherTabs(game.home);
    const plans = [];
    for (const step of steps) {
      const plan = await planStep(browser, step, options.ticked ?? []);
      if (!(await changesNothing(plan))) plans.push(plan);
    }
    await backUpAll(browser, plans, options);
    await applyAll(browser, plans, options.onBlocked);
    for (const plan of plans) await noteChange(browser, plan);
    // For a tab that was opened meanwhile.
    for (const { game } of plans) tellOtherTabs(game.home);
  });
}

/** @type {(browser: BrowserStorage, plans: Plan[], options: Options) => Promise<void>} */
async function backUpAll(browser, plans, { reason, withoutBackup }) {
  const date = Date.now();
  const spared = plans.flatMap(({ backup }) => backup?.id ?? []);
  for (const { game, now, before } of plans) {
    const making = backUp(browser, game, { held: now.held, spared }, { ...now.about, reason, date });
    const made = await making.catch(() => undefined);
    if (made) spared.push(made.id);
    const isSafe = made && !namesOf(before).some((name) => isAmong(made.leftOut, name));
    if (!isSafe && !withoutBackup) throw Object.assign(new Error('there is no room for a backup'), { name: NO_BACKUP });
  }
}

/** @type {(browser: BrowserStorage, plans: Plan[], onBlocked?: () => void) => Promise<void>} */
async function applyAll(browser, plans, onBlocked) {
  /** @type {(game: SavingGame, change: Plan['change']) => Promise<void>} */
  async function apply(game, change) {
    await changeHeld(browser, game, change);
    await replaceStored(browser, game, change, onBlocked);
  }
  const begun = [];
  try {
    for (const plan of plans) {
      begun.push(plan);
      await apply(plan.game, plan.change);
    }
  } catch (error) {
    for (const { game, now, before, change } of begun) {
      const touched = new Set([...namesOf(change.put), ...namesOf(before)]);
      const isTouched = (/** @type {string} */ name) => touched.has(name);
      const put = { ...before, items: only(now.held, isTouched).items, cookies: [] };
      const drop = await readSaves(browser, game, (await readGame(browser, game)).seen, isTouched);
      await apply(game, { put, drop, inherits: now.about.inherits });
    }
    throw error;
  }
}

/** @type {(browser: BrowserStorage, plan: Plan) => Promise<void>} */
async function noteChange(browser, { game, change, label }) {
  namesOf(change.put).forEach(nameNoter(browser, game.home));
  if (game.frozen || !label) return;
  await changeLedger(browser.vault, game.site, (ledger) => afterRun({ ...ledger, owner: label }, labelOf(game)));
}
