// One record of a frozen version's, and the form that it has in the vault and between tabs. That form is permanent.
import { fromStoredStamp, toStoredStamp } from './stamps.js';

/**
 * @typedef {object} SaveRecord
 * @property {string} prefix Whose it is.
 * @property {string | number} name A key of the game's, or one of the notes below.
 * @property {import('./stamps.js').Stamp} stamp
 * @property {string | null} value `null` for a key that was removed.
 */

/** @typedef {[prefix: string, name: string | number, stamp: number, value: string | null]} Row */

/** The names of the runtime's own records, which no key of a game's can have. */
export const Note = {
  /** Keys with a lower stamp than this record's are gone, and the version inherits no more. */
  start: 0,
  /** Which saves the version was given. */
  received: 1,
  /** The address that its saves were last named for. */
  namedFor: 2,
  /** The label of the build that last ran on them. */
  writer: 3,
};

/** Chromium puts a value of over 64 KB in a file of its own, which is slow to read. */
const PIECE_LENGTH = 32_000;

/** @type {(record: SaveRecord) => Row} */
export const toRow = ({ prefix, name, stamp, value }) => [prefix, name, toStoredStamp(stamp), value];

/** @type {(row: Row) => SaveRecord} */
export const fromRow = ([prefix, name, stamp, value]) => ({ prefix, name, stamp: fromStoredStamp(stamp), value });

/**
 * Stores all of `records` or none, and drops those that they outrank. `first` is done in the same transaction.
 * @type {(vault: import('./vault.js').Vault, records: SaveRecord[], first?: (store: IDBObjectStore) => void)
 *   => Promise<void>}
 */
export const storeRecords = (vault, records, first) =>
  vault('readwrite', (store) => {
    first?.(store);
    for (const [prefix, name, stamp, value] of records.map(toRow)) {
      const key = ['record', prefix, name, stamp];
      store.put([prefix, name, stamp, value && value.slice(0, PIECE_LENGTH)], key);
      for (let at = PIECE_LENGTH; value && at < value.length; at += PIECE_LENGTH) {
        store.put(value.slice(at, at + PIECE_LENGTH), [...key, at]);
      }
      store.delete(IDBKeyRange.bound(['record', prefix, name], key, false, true));
    }
    // With no answer to wait for, the browser finishes this even if the tab closes.
    store.transaction.commit();
  });

/**
 * Leaves no trace of a version's keys, nor of their having been cleared, so that it inherits again.
 * @type {(store: IDBObjectStore, prefix: string) => void}
 */
export function eraseKeys(store, prefix) {
  store.delete(IDBKeyRange.bound(['record', prefix, ''], ['record', prefix, []]));
  store.delete(IDBKeyRange.bound(['record', prefix, Note.start], ['record', prefix, Note.start, []]));
}

/** @type {(vault: import('./vault.js').Vault, records: SaveRecord[]) => Promise<void>} */
export const deleteRecords = (vault, records) =>
  vault('readwrite', (store) => {
    for (const { prefix, name, stamp } of records) {
      const key = ['record', prefix, name];
      store.delete(IDBKeyRange.bound(key, [...key, toStoredStamp(stamp), []]));
    }
  });

/** @type {(vault: import('./vault.js').Vault, prefix: string) => Promise<SaveRecord[]>} */
export async function readRecords(vault, prefix) {
  const range = IDBKeyRange.bound(['record', prefix], ['record', prefix, []]);
  const parts = await vault('readonly', (store) => readInParts(store, range));
  /** @type {SaveRecord[]} */
  const records = [];
  for (const rowOrPiece of parts?.flat() ?? []) {
    if (typeof rowOrPiece === 'string') records[records.length - 1].value += rowOrPiece;
    else records.push(fromRow(rowOrPiece));
  }
  return records;
}

/** Most games' saves fit in this many rows, and take one answer. */
const FIRST_PART_ROWS = 64;
const MOST_PARTS = 64;

/**
 * Chromium is slow to answer one request with much, and answers several side by side.
 * @type {(store: IDBObjectStore, range: IDBKeyRange) => any[][]} The parts, once the transaction is complete.
 */
function readInParts(store, range) {
  /** @type {any[][]} */
  const parts = [];
  /** @type {(from: IDBKeyRange, rows: number) => void} */
  function readPart(from, rows) {
    const request = store.getAll(from, rows);
    request.onsuccess = () => parts.push(request.result);
  }
  readPart(range, FIRST_PART_ROWS);
  const listing = store.getAllKeys(range);
  listing.onsuccess = () => {
    const keys = listing.result;
    const rows = Math.ceil(keys.length / MOST_PARTS);
    for (let at = FIRST_PART_ROWS; at < keys.length; at += rows)
      readPart(IDBKeyRange.bound(keys[at], range.upper), rows);
  };
  return parts;
}
