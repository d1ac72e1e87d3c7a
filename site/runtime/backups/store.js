// Makes backups, and keeps them all within their room. The caller holds the site's lock, `withBackups`.
import { setChore } from '../saves/chores.js';
import { copyParts, newId } from './copying.js';
import { bytesOf, changeLedger, idOf, piecesOf, readLedgers } from './ledger.js';
import { LARGE_BYTES, thinned } from './thinning.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/vault.js').Vault} Vault */
/** @typedef {import('./ledger.js').Backup} Backup */
/** @typedef {import('./ledger.js').Ledger} Ledger */

const USUAL_MEGABYTES = 64;
/** After a game has run out of room, backups keep to this little for this long. */
const TIGHT = { bytes: LARGE_BYTES, ms: 30 * 24 * 3600 * 1000 };

/** @type {<T>(browser: BrowserStorage, site: string, action: () => Promise<T>) => Promise<T>} */
export const withBackups = (browser, site, action) => browser.withLock(`backups ${site}`, action);

/** @param {SavingGame} game */
export const budgetOf = ({ backupMegabytes = USUAL_MEGABYTES }) => backupMegabytes * 1e6;

/** @type {(ms: number) => import('./copying.js').TimeLimit & { end: () => void }} */
export function timeLimit(ms) {
  const endsAt = performance.now() + ms;
  /** @type {ReturnType<typeof setTimeout>} */
  let timer;
  const over = new Promise((resolve) => (timer = setTimeout(resolve, ms)));
  return { over, isOver: () => performance.now() >= endsAt, end: () => clearTimeout(timer) };
}

/**
 * Chromium tells a quota that is not the real one, so the browser's figure can only lower the budget.
 * @type {(browser: BrowserStorage, game: SavingGame, ledger: Ledger) => Promise<number>}
 */
async function roomFor(browser, game, { backups, tightUntil = 0 }) {
  const { usage = 0, quota = Infinity } = (await browser.estimate()) ?? {};
  const halfOfFree = Math.max((quota - usage + bytesOf(backups)) / 2, TIGHT.bytes);
  return Math.min(budgetOf(game), Date.now() < tightUntil ? TIGHT.bytes : halfOfFree);
}

/**
 * Makes `backups` the ledger's, and deletes what no backup needs, such as the pieces of one that was cut short.
 * @type {(store: IDBObjectStore, ledger: Ledger, backups: Backup[]) => Partial<Ledger>}
 */
export function keepOnly(store, { site, backups: before }, backups) {
  const needed = new Set(backups.flatMap(piecesOf).map(({ id }) => id));
  const listing = store.getAllKeys(IDBKeyRange.bound(['piece', site], ['piece', site, []]));
  listing.onsuccess = () => {
    for (const key of /** @type {string[][]} */ (listing.result)) if (!needed.has(key[2])) store.delete(key);
  };
  for (const { snapshot } of before) {
    if (snapshot && !needed.has(snapshot.id)) store.delete(['snapshot', site, snapshot.id]);
  }
  return { backups };
}

/** @type {(backup: Backup, last: Backup | undefined) => boolean} */
function repeats(backup, last) {
  /** @param {Backup} it */
  const essenceOf = (it) => JSON.stringify([it.reason, idOf(it.label), it.next?.build, it.parts, it.leftOut]);
  return !!last && essenceOf(backup) === essenceOf(last);
}

/**
 * @typedef {object} Making
 * @property {Ledger} ledger As it was read under the lock.
 * @property {import('./sources.js').Source[]} sources
 * @property {import('./copying.js').TimeLimit} limit
 * @property {string[]} [spared] The ids of backups that are to outlast the others.
 * @property {(store: IDBObjectStore) => Partial<Ledger>} [alsoChange] What else is stored in the same step.
 */

/**
 * Gives the backup as it was kept, if it was.
 * @param {BrowserStorage} browser
 * @param {SavingGame} game
 * @param {Pick<Backup, 'label' | 'reason'> & Partial<Backup>} about
 * @param {Making} making
 */
export async function makeBackup(browser, game, about, { ledger, sources, limit, spared = [], alsoChange }) {
  const { site, home, app } = game;
  const room = await roomFor(browser, game, ledger);
  const last = ledger.backups.filter((it) => it.home === home).pop();
  const { isDiskFull, ...copied } = await copyParts(browser.vault, room ? sources : [], { site, room, last, limit });
  /** @type {Backup} */
  const backup = { id: newId(), site, home, date: Date.now(), ...copied, ...about };
  const isUpdate = backup.reason === 'update';
  const isBlank = !piecesOf(backup).length && !backup.leftOut.length;
  const isWorthKeeping = !isUpdate || (!isBlank && !repeats(backup, last));

  // A full disk may refuse even the ledger, so what was cut short goes first.
  if (isDiskFull) await browser.vault('readwrite', (store) => keepOnly(store, ledger, [...ledger.backups, backup]));

  /** @type {Backup | undefined} */
  let made;
  await changeLedger(browser.vault, site, (now, store) => {
    // Where there are no locks, another tab may have been first. Its game may have changed what was read here.
    if (now.last !== ledger.last) return {};
    const all = isWorthKeeping ? [...now.backups, backup] : now.backups;
    const allowed = isDiskFull ? Math.min(room, Math.max(bytesOf(all) / 2, TIGHT.bytes)) : room;
    const kept = thinned(all, allowed, isUpdate ? spared : [...spared, backup.id]);
    made = kept.find(({ id }) => id === backup.id);
    if (bytesOf(kept) > TIGHT.bytes) for (const folder of [site, home]) setChore(browser.local, folder, 'watch');
    return { app, ...keepOnly(store, now, kept), ...alsoChange?.(store) };
  });
  return /** @type {Backup | undefined} */ (made);
}

/**
 * For when a game has found the disk full. Every site on the origin takes from the same room.
 * @type {(vault: Vault, site: string) => Promise<void>}
 */
export async function giveWay(vault, site) {
  for (const { site: it, backups } of await readLedgers(vault, site)) {
    // A snapshot that has not been measured may be of any size.
    const measured = backups.filter(({ snapshot }) => !snapshot || snapshot.bytes !== undefined);
    const kept = thinned(measured, TIGHT.bytes);
    if (bytesOf(kept) === bytesOf(backups) && kept.length === backups.length) continue;
    // A full disk may refuse even the ledger, but never a deletion. A backup without its pieces reads as left out.
    await vault('readwrite', (store) => keepOnly(store, /** @type {Ledger} */ ({ site: it, backups }), kept));
    await changeLedger(vault, it, () => ({ backups: kept, tightUntil: Date.now() + TIGHT.ms }));
  }
}
