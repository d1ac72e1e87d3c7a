// `versions/backups.js`: what a game's page loads when it needs its backups. See `saves/backup-calls.js`.
//
// Browsers keep pages for longer than this file, so what it takes from `perennial.installed` is permanent.
import { adoptAll } from './backups/adopting.js';
import { changeLedger, readLedgers } from './backups/ledger.js';
import { giveWay, withBackups } from './backups/store.js';
import { onFullDisk } from './backups/full-disk.js';
import { origin } from './origin.js';
import { isOnPortal, isOutermost, realSite } from './portal.js';
import { backupsFor, inPlayersWords, isRoots, summaryOf } from './restoring/choices.js';
import { showOffer } from './restoring/notice.js';
import { TICKET_KEY } from './restoring/ticket.js';
import { withVault } from './saves/browser.js';
import { choresOf, setChore } from './saves/chores.js';
import { stepAside } from './saves/other-tabs.js';
import { countPlay } from './saves/play-time.js';
import { CATALOG_FILE } from './site-files.js';

/** @typedef {import('./backups/ledger.js').Backup} Backup */

const scope = /** @type {Scope} */ (globalThis);
const { installed } = scope.perennial;
/** @type {{ game: SavingGame, storage: import('./saves/browser.js').BasicStorage }} */
const { game, storage } = installed;
const { site, home, address } = game;
/**
 * A frozen page has taken all of this, since its locks are patched. What is missing in today's is for reading a game's
 * saves, which is never done here.
 */
const browser = /** @type {import('./saves/browser.js').BrowserStorage} */ ({
  estimate: async () => undefined,
  ...(game.frozen ? storage : withVault(storage, navigator.locks)),
});

async function settledLedgers() {
  await adoptAll(browser, game);
  return readLedgers(browser.vault, site);
}

const list = async () => backupsFor(await settledLedgers(), game).map(summaryOf);

/** @param {unknown} id */
async function restore(id) {
  if (!(await list()).some((backup) => backup.id === id)) throw new Error(`there is no backup with the id ${id}`);
  const { frozen, version, release, superseded, inherit, preview, app, hasAppId, backupMegabytes, credentials } = game;
  const settings = { app, hasAppId, backupMegabytes, credentials };
  const saving = { site, home, address, frozen, version, release, superseded, inherit, preview, ...settings };
  storage.session.set(TICKET_KEY, JSON.stringify({ game: saving, id }));
  stepAside(game);
}

/**
 * The backup from before the first build that this player ran, of those that were taken back.
 * @param {import('./backups/ledger.js').Ledger} ledger
 */
async function beforeRollback({ backups, offeredBuilds }) {
  if (!backups.length) return { backup: undefined, builds: [] };
  const response = await fetch(origin + realSite(game) + CATALOG_FILE, { cache: 'no-cache' });
  /** @type {Catalog} */
  const { takenBack = [] } = await response.json();
  const builds = takenBack.filter((build) => build !== game.release.build && !offeredBuilds.includes(build));
  const due = backups.filter((it) => isRoots(it) && builds.includes(`${it.next?.build}`));
  return {
    backup: due.find(({ parts, snapshot }) => parts.length || snapshot),
    builds: due.map((it) => `${it.next?.build}`),
  };
}

/** Offers a backup, once: after a rollback, or after a hand-over that had to choose. */
async function offerBackup() {
  const ledgers = await settledLedgers();
  const [ledger] = ledgers;
  const chosen = ledger.offers.find((offer) => offer.home === home)?.id;
  const { backup, builds } = game.frozen
    ? { backup: backupsFor(ledgers, game).find(({ id }) => id === chosen), builds: [] }
    : await beforeRollback(ledger);
  setChore(storage.local, home, 'offer', false);
  if (!backup) return;

  const why = game.frozen
    ? 'You have another set of saves for this version.'
    : 'An update was taken back, and it may have harmed your saves.';
  const question = 'Restore that backup? What you have now is kept as a backup too.';
  showOffer(`${why} ${inPlayersWords(backup)}. ${question}`, () => restore(backup.id));
  await changeLedger(browser.vault, site, ({ offers, offeredBuilds }) => ({
    offers: offers.filter((offer) => offer.home !== home),
    offeredBuilds: [...offeredBuilds, ...builds],
  }));
}

const makeWay = () => withBackups(browser, site, () => giveWay(browser.vault, site)).catch(console.warn);

async function doChores() {
  const chores = choresOf(storage.local, home);
  if (chores.includes('count')) countPlay(scope, storage.local, home);
  if (chores.includes('watch')) onFullDisk(scope, makeWay);
  if (chores.includes('offer') && isOutermost(isOnPortal(game))) await offerBackup();
}

installed.backups = { list, restore, doChores, makeWay };
