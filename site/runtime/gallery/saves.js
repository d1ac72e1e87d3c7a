// Reads and changes games' saves from the gallery, where storage is not patched.
import { takeStorage } from '../saves/browser.js';
import { readSaves } from '../saves/contents.js';
import { whenDone, writeDatabase } from '../saves/database.js';
import { folderOf, writeFile } from '../saves/files.js';
import { dueOffer, loadVersion } from '../saves/hand-over.js';
import { BOOKKEEPING, namespace, prefixOf } from '../saves/namespace.js';
import { Note } from '../saves/record-format.js';
import { openRecords } from '../saves/records.js';
import { isOwnLine } from '../saves/releases.js';
import { makeRoom } from '../saves/room.js';
import { prepareRoot, rootOf } from '../saves/snapshots.js';
import { frozenStorage } from '../storage/frozen-storage.js';
import { todaysStorage } from '../storage/todays-storage.js';

const TRIAL = `${BOOKKEEPING}trial`;

/** @typedef {import('../saves/hand-over.js').Game} Game */
/** @typedef {import('../saves/contents.js').Saves} Saves */

/**
 * What is in both is put. `clears` also ends inheritance.
 * @typedef {{ put: Saves, drop: Saves, clears?: boolean }} Change
 */

/** @type {Saves} */
export const NOTHING = { items: [], databases: [], files: [] };

/** @type {import('../saves/browser.js').BrowserStorage | undefined} */
let taken;
export const browser = () => (taken ??= takeStorage(/** @type {Scope} */ (globalThis)));

/** @type {<T>(game: Game, use: (records: import('../saves/records.js').Records) => Promise<T>) => Promise<T>} */
function withRecords(game, use) {
  const records = openRecords(browser(), game.site, prefixOf(game.home));
  return use(records).finally(records.close);
}

/**
 * Fails if any part cannot be read.
 * @type {(game: Game, storage: Pick<StorageView, 'keys' | 'get'>) => Promise<Saves>}
 */
function readAll(game, { keys, get }) {
  const items = keys().map((key) => ({ key, value: get(key) ?? '' }));
  return readSaves(browser(), game, items, (error) => {
    throw error;
  });
}

/**
 * The saves that the game would find if it started now.
 * @type {(game: Game) => Promise<Saves>}
 */
export async function savesOf(game) {
  if (!game.frozen) return readAll(game, todaysStorage(browser().local, game.home));
  return withRecords(game, async (records) => {
    await loadVersion(browser(), game, records);
    // Looking from here is not a visit, and copies none of today's keys.
    const { keys, peek } = frozenStorage(records, browser().local, game);
    return readAll(game, { keys, get: peek });
  });
}

/**
 * What the game holds itself, and the hand-over from its own releases that awaits it.
 * @type {(game: Game) => Promise<{ held: Saves, due?: import('../saves/hand-over.js').Offer }>}
 */
export async function holdingsOf(game) {
  if (!game.frozen) return { held: await savesOf(game) };
  return withRecords(game, async (records) => {
    await records.load();
    const offer = dueOffer(browser(), game, records, await rootOf(browser(), game.site));
    const held = await readAll(game, frozenStorage(records, browser().local, { ...game, inherit: [] }));
    return { held, due: offer && isOwnLine(offer.match) && !offer.isLive ? offer : undefined };
  });
}

/** @type {(name: string, onBlocked?: () => void) => Promise<unknown>} */
const remove = (name, onBlocked) => whenDone(Object.assign(browser().deleteDatabase(name), { onblocked: onBlocked }));

/**
 * A database cannot be swapped in one step, so each is first shown to be sound and to fit.
 * @param {Saves} saves
 */
export async function tryDatabases({ databases }) {
  for (const { contents } of databases) {
    await remove(TRIAL);
    await writeDatabase(browser().open(TRIAL, contents.version), contents).finally(() => remove(TRIAL));
  }
}

/** @type {(game: Game, change: Change, onBlocked: () => void) => Promise<void>} */
export async function applyChange(game, change, onBlocked) {
  const { put, drop } = change;
  await (game.frozen ? changeRecords(game, change) : changeTodaysItems(game, change));
  const { toStored } = namespace(game);
  for (const { name } of [...drop.databases, ...put.databases]) await remove(toStored(name), onBlocked);
  for (const { name, contents } of put.databases) {
    await writeDatabase(browser().open(toStored(name), contents.version), contents);
  }
  await changeFiles(game, change);
}

/** @type {(game: Game, change: Change) => Promise<void>} */
async function changeFiles(game, { put, drop }) {
  const kept = new Set(put.files.map(({ path }) => path.join('/')));
  for (const { path } of drop.files.filter(({ path }) => !kept.has(path.join('/'))).reverse()) {
    let folder = await folderOf(browser(), game);
    for (const name of path.slice(0, -1)) folder = await folder.getDirectoryHandle(name);
    await folder.removeEntry(path[path.length - 1], { recursive: true });
  }
  for (const file of put.files) await writeFile(browser(), game, file, { keepsOwn: false });
}

/** @type {(game: Game, change: Change) => Promise<void>} */
const changeRecords = (game, { put, drop, clears }) =>
  withRecords(game, async (records) => {
    await records.load();
    const removals = clears
      ? [{ name: Note.start, value: '' }]
      : drop.items.map(({ key }) => ({ name: key, value: null }));
    const writes = put.items.map(({ key, value }) => ({ name: key, value }));
    await records.commit([...removals, ...writes].map((change) => ({ ...change, stamp: records.now() })));
  });

/** @type {(game: Game, change: Change) => Promise<void>} */
async function changeTodaysItems({ home, release, version }, { put, drop }) {
  // The saves may still be an earlier build's, which its version is to get.
  await prepareRoot(browser(), home, { ...release, version });
  const storage = todaysStorage(browser().local, home, (write) => makeRoom(browser(), home, write));
  for (const { key } of [...drop.items, ...put.items]) storage.remove(key);
  for (const { key, value } of put.items) storage.set(key, value);
}
