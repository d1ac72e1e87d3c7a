// One game's saves, read and written from a page of the site's own, where storage is not patched.
import { readLedger } from '../backups/ledger.js';
import { heldAtRoot } from '../backups/root.js';
import { aboutVersion, heldIn } from '../hand-over/own-saves.js';
import { noteOfReceiving, receivedBy } from '../hand-over/received.js';
import { openVersion } from '../hand-over/version.js';
import { cookieJar } from '../saves/cookie-jar.js';
import { journalOf } from '../saves/journal.js';
import { prefixOf } from '../saves/namespace.js';
import { Note, eraseKeys, storeRecords } from '../saves/record-format.js';
import { makeRoom } from '../saves/spill.js';
import { Source } from '../saves/stamps.js';
import { usedNames } from '../saves/used-names.js';
import { frozenStorage } from '../storage/frozen-storage.js';
import { todaysStorage } from '../storage/todays-storage.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {import('../saves/used-names.js').SaveName} SaveName */

/**
 * @typedef {object} GameSaves
 * @property {Saves} held The keys and cookies that it holds itself.
 * @property {Saves} seen Those that it would find if it started now.
 * @property {(name: SaveName) => boolean} isOwn Whether it is known to be this game's, and no other project's.
 * @property {{ label: import('../saves/writer.js').Label, inherits?: boolean }} about For a backup.
 */

/**
 * What is in both `put` and `drop` is put. A version `inherits` afterwards, or does not, or else goes on as it did.
 * @typedef {{ put: Saves, drop: Saves, inherits?: boolean }} Change
 */

/**
 * @type {<T>(browser: BrowserStorage, game: SavingGame,
 *   use: (records: import('../hand-over/version.js').VersionRecords) => Promise<T>) => Promise<T>}
 */
export async function withRecords(browser, game, use) {
  const records = openVersion(browser, game);
  try {
    await Promise.all([records.items.load(), records.cookies.load()]);
    return await use(records);
  } finally {
    records.items.close();
    records.cookies.close();
  }
}

/** @type {(browser: BrowserStorage, game: SavingGame) => Promise<GameSaves>} */
export async function readGame(browser, game) {
  const { site, home } = game;
  const used = new Set([...(await usedNames(browser, site)), ...(await usedNames(browser, home))]);
  if (!game.frozen) {
    const [held, { owner }] = await Promise.all([heldAtRoot(browser, site), readLedger(browser.vault, site)]);
    return { held, seen: held, isOwn: (name) => used.has(name), about: { label: owner } };
  }
  return withRecords(browser, game, async ({ items, cookies }) => {
    const held = { ...heldIn(items), cookies: cookieJar(browser, home, cookies).visibleAt(home) };
    // Looking from here is not a visit, and copies none of today's keys.
    const { keys, peek } = frozenStorage(items, browser.local, game);
    const seen = { ...held, items: keys().map((key) => ({ key, value: peek(key) ?? '' })) };
    const given = new Set(receivedBy(items).given);
    /** @param {SaveName} name */
    function madeItself(name) {
      const key = /^key ([^]*)/.exec(name)?.[1];
      return !given.has(name) && (key === undefined || items.get(key)?.stamp.source === Source.own);
    }
    return { held, seen, isOwn: (name) => used.has(name) || madeItself(name), about: aboutVersion(game, items) };
  });
}

/**
 * Changes its keys and cookies.
 * @type {(browser: BrowserStorage, game: SavingGame, change: Change) => Promise<void>}
 */
export const changeHeld = async (browser, game, change) =>
  game.frozen ? changeVersion(browser, game, change) : changeRoot(browser, game, change);

/** @type {(browser: BrowserStorage, game: SavingGame, change: Change) => void} */
function changeRoot(browser, { home }, { put, drop }) {
  const storage = todaysStorage(browser.local, home, (write) => makeRoom(browser, write));
  for (const { key } of [...drop.items, ...put.items]) storage.remove(key);
  for (const { key, value } of put.items) storage.set(key, value);
  for (const { name, value, path = home, expires } of put.cookies) {
    browser.setCookie(`${name}=${value};path=${path}${expires ? `;expires=${new Date(expires).toUTCString()}` : ''}`);
  }
}

/** @type {(browser: BrowserStorage, game: SavingGame, change: Change) => Promise<void>} */
const changeVersion = (browser, game, { put, drop, inherits }) =>
  withRecords(browser, game, async ({ items, cookies }) => {
    const prefix = prefixOf(game.home);
    const dropped = new Set([...drop.items, ...put.items].map(({ key }) => key));
    const staying = inherits === undefined ? [] : heldIn(items).items.filter(({ key }) => !dropped.has(key));
    const changes = [
      ...(inherits === false ? [{ name: Note.start, value: '' }] : []),
      ...(inherits === undefined ? drop.items.map(({ key }) => ({ name: key, value: null })) : []),
      ...[...staying, ...put.items].map(({ key, value }) => ({ name: key, value })),
    ].map((change) => ({ ...change, prefix, stamp: items.now() }));
    // What was only given must not pass for the version's own, now that it has such a stamp.
    const wasGiven = staying.filter(({ key }) => items.get(key)?.stamp.source !== Source.own);
    const given = [...receivedBy(items).given, ...wasGiven.map(({ key }) => `key ${key}`)];
    const note = { ...noteOfReceiving(items, { given }), prefix };

    if (inherits) {
      for (const key of browser.local.keys()) if (key.startsWith(journalOf(prefix))) browser.local.remove(key);
    }
    await storeRecords(browser.vault, [...changes, note], (store) => inherits && eraseKeys(store, prefix));
    const jar = cookieJar(browser, game.home, cookies);
    for (const { name, value, expires = null } of put.cookies) jar.set({ name, value, expires, path: game.home });
    await cookies.commit(cookies.all());
  });
