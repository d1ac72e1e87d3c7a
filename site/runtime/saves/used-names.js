// A game's saves are the names that it has used. Other projects may share its origin, as on `user.github.io`.
import { BOOKKEEPING } from './namespace.js';
import { forgetSpilled, putSpilled, readSpilled, spill } from './spill.js';

/** @typedef {import('./browser.js').BasicStorage} BasicStorage */

/**
 * A kind and a name, such as `key level` or `database saves`. A `file` is one at the top, or a folder there.
 * @typedef {string} SaveName
 */

/** A game that makes up new names all the time is remembered by its latest. */
const MOST_NAMES = 50_000;
/** Where format 2 noted today's databases, in a browser that cannot list them. */
const EARLIER_DATABASES = `${BOOKKEEPING}databases`;

/** @param {string} home */
const usedKey = (home) => `${BOOKKEEPING}used ${home} `;

/** @type {(text: string | null) => SaveName[]} */
const namesIn = (text) => JSON.parse(text ?? '[]');

/**
 * Gives a function that notes a name of the game at `home`. The names of one task are stored together.
 * @type {(browser: BasicStorage, home: string) => (name: SaveName) => void}
 */
export function nameNoter(browser, home) {
  const key = usedKey(home);
  /** @type {Set<SaveName>} */
  const names = new Set();
  let isDue = false;
  function store() {
    isDue = false;
    const before = browser.local.get(key);
    const text = JSON.stringify([...new Set([...namesIn(before), ...names])]);
    try {
      if (text !== before) browser.local.set(key, text);
    } catch {
      spill(browser, [{ key, text }]);
    }
  }
  return (name) => {
    if (names.has(name)) return;
    names.add(name);
    if (!isDue) queueMicrotask(store);
    isDue = true;
  };
}

/** @type {(browser: BasicStorage & { vault: import('./vault.js').Vault }, home: string) => Promise<Set<SaveName>>} */
export async function usedNames(browser, home) {
  const texts = (await readSpilled(browser, usedKey(home))).map(({ text }) => text);
  return new Set([...texts, browser.local.get(usedKey(home))].flatMap(namesIn));
}

/**
 * Moves the names out of `localStorage`, so that those which a game no longer uses take none of its room.
 * @type {(browser: BasicStorage & { vault: import('./vault.js').Vault }, home: string) => Promise<void>}
 */
export async function putNamesAway(browser, home) {
  const key = usedKey(home);
  const noted = browser.local.get(key);
  if (!noted) return;
  const spilled = await readSpilled(browser, key);
  const newestFirst = [...spilled.map(({ text }) => text), noted].flatMap(namesIn).reverse();
  const text = JSON.stringify([...new Set(newestFirst)].slice(0, MOST_NAMES).reverse());
  await browser.vault('readwrite', (store) => {
    forgetSpilled(store, spilled);
    putSpilled(store, [{ key, text }]);
  });
  if (browser.local.get(key) === noted) browser.local.remove(key);
}

/**
 * Firefox before 126 cannot list databases, so there a game has those that it has opened.
 * @type {(browser: BasicStorage & { vault: import('./vault.js').Vault }, home: string) => Promise<string[]>}
 */
export async function openedDatabases(browser, home) {
  const opened = [...(await usedNames(browser, home))].flatMap((name) => /^database ([^]*)/.exec(name)?.[1] ?? []);
  return [...new Set([...opened, ...namesIn(browser.local.get(EARLIER_DATABASES))])];
}
