// The records that count, of those that a page knows: one for each name.
import { Note } from './record-format.js';
import { Source, outranks } from './stamps.js';

/** @typedef {import('./record-format.js').SaveRecord} SaveRecord */

/**
 * Characters that count against the quota, which are those that the game has written itself.
 * @param {SaveRecord | undefined} record
 */
export function sizeOf(record) {
  if (!record || typeof record.name !== 'string' || record.value === null) return 0;
  return record.stamp.source === Source.own ? record.name.length + record.value.length : 0;
}

export function recordTable() {
  /** @type {Map<SaveRecord['name'], SaveRecord>} */
  let byName = new Map();
  let size = 0;
  /** @type {SaveRecord['stamp'] | undefined} */
  let highest;

  /** @param {SaveRecord} record */
  function add(record) {
    size += sizeOf(record) - sizeOf(byName.get(record.name));
    byName.set(record.name, record);
    if (outranks(record.stamp, highest)) highest = record.stamp;
  }

  /** @param {SaveRecord} start */
  function dropKeysBelow(start) {
    // The usual case is the game's own `clear()`, which leaves only the notes.
    const candidates = outranks(start.stamp, highest)
      ? Object.values(Note).map((name) => byName.get(name))
      : [...byName.values()];
    byName = new Map();
    size = 0;
    for (const record of candidates) {
      if (record && (typeof record.name !== 'string' || outranks(record.stamp, start.stamp))) add(record);
    }
  }

  return {
    get: (/** @type {SaveRecord['name']} */ name) => byName.get(name),
    all: () => [...byName.values()],
    size: () => size,

    /** @param {SaveRecord} record */
    isNews({ name, stamp }) {
      const isCleared = typeof name === 'string' && !outranks(stamp, byName.get(Note.start)?.stamp);
      return !isCleared && outranks(stamp, byName.get(name)?.stamp);
    },

    /** @param {SaveRecord} record */
    put(record) {
      if (record.name === Note.start) dropKeysBelow(record);
      add(record);
    },
  };
}
