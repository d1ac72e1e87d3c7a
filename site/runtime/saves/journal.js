// A frozen version's records on their way to the vault.
//
// The vault is asynchronous, so a record is also put in `localStorage` until the vault has it. Any page may carry it
// on from there, in any order and more than once, since its stamp decides whether it counts.
import { BOOKKEEPING } from './namespace.js';
import { fromRow } from './record-format.js';
import { toStoredStamp } from './stamps.js';

/** @typedef {import('./record-format.js').SaveRecord} SaveRecord */
/** @typedef {import('./area.js').Area} Area */

const JOURNAL = `${BOOKKEEPING}journal `;

/**
 * An entry's key ends in the JSON of `[prefix, name]`. Its text is the stamp, then a space and the value if there is
 * one.
 * @param {SaveRecord} record
 */
const keyOf = ({ prefix, name }) => `${JOURNAL}["${prefix}",${JSON.stringify(name)}]`;

/**
 * Tells whether there was room.
 * @type {(area: Area, record: SaveRecord) => boolean}
 */
export function addToJournal(area, record) {
  const stamp = toStoredStamp(record.stamp);
  try {
    area.set(keyOf(record), record.value === null ? `${stamp}` : `${stamp} ${record.value}`);
    return true;
  } catch {
    return false;
  }
}

/**
 * Leaves a later record of that name where it is.
 * @type {(area: Area, record: SaveRecord) => void}
 */
export function removeFromJournal(area, record) {
  const key = keyOf(record);
  if (parseFloat(area.get(key) ?? '') <= toStoredStamp(record.stamp)) area.remove(key);
}

/**
 * What the keys of one version's entries start with.
 * @param {string} prefix
 */
export const journalOf = (prefix) => `${JOURNAL}["${prefix}",`;

/** @type {(entry: { key: string, text: string }) => SaveRecord} */
export function recordOfEntry({ key, text }) {
  const [prefix, name] = JSON.parse(key.slice(JOURNAL.length));
  const space = text.indexOf(' ');
  return fromRow([prefix, name, parseFloat(text), space < 0 ? null : text.slice(space + 1)]);
}

/** @type {(area: Area, prefix: string) => SaveRecord[]} */
export function readJournal(area, prefix) {
  const start = journalOf(prefix);
  return area.keys().flatMap((key) => {
    const text = key.startsWith(start) && area.get(key);
    return text ? [recordOfEntry({ key, text })] : [];
  });
}
