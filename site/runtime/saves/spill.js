// Today's game has first claim on the room in `localStorage`. The runtime's own keys spill into the vault when it needs
// that, and whoever reads such a key looks there too.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';
import { writeOnce } from './vault.js';

/** @typedef {import('./browser.js').BasicStorage} BasicStorage */
/** @typedef {{ key: string, text: string }} Spilled */

/** With its length, this much of a text tells it from the key's other texts. */
const TELLING_LENGTH = 200;

/** @param {Spilled} entry */
const placeOf = ({ key, text }) => ['spilled', key, text.length, text.slice(0, TELLING_LENGTH)];

/** @param {string} start */
const rangeOf = (start) => IDBKeyRange.bound(['spilled', start], ['spilled', `${start}\uffff`]);

/** @type {(store: IDBObjectStore, entries: Spilled[]) => void} */
export function putSpilled(store, entries) {
  for (const entry of entries) store.put(entry, placeOf(entry));
}

/** @type {(browser: BasicStorage, entries: Spilled[], onFailure?: () => void) => void} */
export const spill = ({ open }, entries, onFailure) =>
  writeOnce(open, (store) => putSpilled(store, entries), onFailure);

/**
 * Runs a write that found no room again, without the runtime's keys in the way.
 * @type {(browser: BasicStorage, write: () => void) => void}
 */
export function makeRoom(browser, write) {
  const { local } = browser;
  const keys = local.keys().filter((key) => key.startsWith(BOOKKEEPING));
  const entries = keys.map((key) => ({ key, text: `${local.get(key)}` }));
  function putBack() {
    for (const { key, text } of entries) if (!local.get(key)) attempt(() => local.set(key, text));
  }

  for (const key of keys) local.remove(key);
  try {
    write();
  } catch (error) {
    putBack();
    throw error;
  }
  spill(browser, entries, putBack);
}

/**
 * Every text that was spilled from the keys which start with `start`, in no order.
 * @type {(browser: { vault: import('./vault.js').Vault }, start: string) => Promise<Spilled[]>}
 */
export async function readSpilled({ vault }, start) {
  return (await vault('readonly', (store) => store.getAll(rangeOf(start))))?.result ?? [];
}

/** @type {(store: IDBObjectStore, entries: Spilled[]) => void} */
export function forgetSpilled(store, entries) {
  for (const entry of entries) store.delete(placeOf(entry));
}

/**
 * Nothing looks for the time of play or for a page's chores here.
 * @param {IDBObjectStore} store
 */
export function forgetPassingKeys(store) {
  for (const kind of ['played ', 'chores ']) store.delete(rangeOf(BOOKKEEPING + kind));
}
