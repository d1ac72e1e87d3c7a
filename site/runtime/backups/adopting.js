// Copies of saves that are not in the ledger yet.
import { NOTHING, fromStoredSaves, withoutCredentials } from '../saves/contents.js';
import { credentialRules } from '../saves/credentials.js';
import { namespace } from '../saves/namespace.js';
import { sizeOf } from '../saves/sizes.js';
import { fetchFrom } from '../saves/vault.js';
import { noteKey, unpreparedKey } from '../saves/writer.js';
import { changeLedger, readLedger } from './ledger.js';
import { afterRun, writerInText } from './lineage.js';
import { readBackup } from './reading.js';
import { sourcesOf } from './sources.js';
import { budgetOf, keepOnly, makeBackup, withBackups } from './store.js';
import { thinned } from './thinning.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {{ items: { key: string, value: string }[], next: import('../saves/writer.js').Label }} Unprepared */

/** @type {import('./copying.js').TimeLimit} */
const NO_LIMIT = { isOver: () => false, over: new Promise(() => {}) };

/** @param {string} site */
const unpreparedOf = (site) => IDBKeyRange.bound(['unprepared', site], ['unprepared', site, []]);

/** @type {(browser: BrowserStorage, site: string) => Promise<boolean>} */
export const hasUnprepared = async ({ vault }, site) =>
  !!(await vault('readonly', (store) => store.count(unpreparedOf(site))))?.result;

/**
 * Makes a backup of the keys that today's page kept when it could not make one. The caller holds the site's lock.
 * @type {(browser: BrowserStorage, game: SavingGame, keyToSkip?: () => IDBValidKey | undefined) => Promise<void>}
 */
export async function adoptUnprepared(browser, game, keyToSkip) {
  const { site } = game;
  const root = { ...game, home: site, frozen: false };
  /** @type {Unprepared[]} */
  let left = (await browser.vault('readonly', (store) => store.getAll(unpreparedOf(site))))?.result ?? [];
  /** @param {Unprepared} copy */
  const noteIn = ({ items }) => items.find(({ key }) => key === noteKey(site))?.value;
  const writerOf = (/** @type {Unprepared} */ copy) => writerInText(noteIn(copy));
  const keyOf = (/** @type {Unprepared} */ copy) => unpreparedKey(site, copy.next, noteIn(copy));
  left = left.filter((copy) => `${keyOf(copy)}` !== `${keyToSkip?.()}`);
  while (left.length) {
    const follows = (/** @type {Unprepared} */ it) =>
      left.some((other) => other !== it && other.next.build === writerOf(it)?.build);
    const copy = left.find((it) => !follows(it)) ?? left[0];
    left = left.filter((it) => it !== copy);

    const ledger = await readLedger(browser.vault, site);
    const before = afterRun(ledger, writerOf(copy));
    const items = copy.items.flatMap(({ key: stored, value }) => {
      const key = namespace(root).toOwn(stored);
      return key === undefined ? [] : [{ key, value }];
    });
    const saves = withoutCredentials({ ...NOTHING, items }, credentialRules(game));
    /** @param {IDBObjectStore} store */
    function alsoChange(store) {
      store.delete(keyOf(copy));
      return afterRun(before, copy.next);
    }
    if (await wasOnlyLate(browser, game, ledger, { saves, next: copy.next })) {
      await browser.vault('readwrite', (store) => store.delete(keyOf(copy)));
      continue;
    }
    const sources = before.last === copy.next.build ? [] : sourcesOf(saves);
    const about = { label: before.owner, next: copy.next, reason: /** @type {const} */ ('update'), isPartial: true };
    await makeBackup(browser, root, about, { ledger, sources, limit: NO_LIMIT, alsoChange });
  }
}

/**
 * Whether the backup that was not there in time has been stored after all.
 * @type {(browser: BrowserStorage, game: SavingGame, ledger: import('./ledger.js').Ledger,
 *   kept: { saves: import('../saves/contents.js').Saves, next: Unprepared['next'] }) => Promise<boolean>}
 */
async function wasOnlyLate({ vault }, game, { backups, last }, { saves, next }) {
  const newest = backups.filter(({ home }) => home === game.site).pop();
  if (!newest || last !== next.build || newest.next?.build !== last) return false;
  const keys = { ...newest, parts: newest.parts.filter(({ kind }) => kind === 'keys') };
  const stored = (await readBackup(vault, keys, credentialRules(game))).saves.items;
  const values = new Map(stored.map(({ key, value }) => [key, value]));
  return values.size === saves.items.length && saves.items.every(({ key, value }) => values.get(key) === value);
}

/**
 * Format 2 kept what the gallery's last change replaced, and did not note the size of a snapshot.
 * @type {(browser: BrowserStorage, game: SavingGame) => Promise<void>}
 */
async function adoptFormatTwo(browser, game) {
  const { vault } = browser;
  const { site } = game;
  for (const { id, snapshot } of (await readLedger(vault, site)).backups) {
    if (!snapshot || snapshot.bytes !== undefined) continue;
    const measured = { ...snapshot, bytes: sizeOf(await fetchFrom(vault, ['snapshot', site, snapshot.id])) };
    await changeLedger(vault, site, (ledger, store) => {
      const backups = ledger.backups.map((it) => (it.id === id ? { ...it, snapshot: measured } : it));
      return keepOnly(store, ledger, thinned(backups, budgetOf(game)));
    });
  }

  /** @type {[home: string, saves: import('../saves/contents.js').StoredSaves][] | undefined} */
  const undo = await fetchFrom(vault, ['undo', site]);
  for (const [home, stored] of undo ?? []) {
    const sources = sourcesOf(withoutCredentials(fromStoredSaves(stored), credentialRules(game)));
    const making = { ledger: await readLedger(vault, site), sources, limit: NO_LIMIT };
    await makeBackup(browser, { ...game, home }, { label: {}, reason: 'import', date: null }, making);
  }
  if (undo) await vault('readwrite', (store) => store.delete(['undo', site]));
}

/** @type {(browser: BrowserStorage, game: SavingGame) => Promise<void>} */
export const adoptAll = (browser, game) =>
  withBackups(browser, game.site, () => adoptUnprepared(browser, game).then(() => adoptFormatTwo(browser, game)));
