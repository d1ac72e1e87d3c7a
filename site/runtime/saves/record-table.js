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
  const byName = new Map();
  let size = 0;

  /** @param {SaveRecord} start */
  function dropKeysBelow(start) {
    for (const record of byName.values()) {
      if (typeof record.name !== 'string' || outranks(record.stamp, start.stamp)) continue;
      size -= sizeOf(record);
      byName.delete(record.name);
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
      size += sizeOf(record) - sizeOf(byName.get(record.name));
      byName.set(record.name, record);
    },
  };
}
