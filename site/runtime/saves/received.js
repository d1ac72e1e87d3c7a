// A frozen version's note of the hand-over that it has had.
import { Note } from './record-format.js';

/** @typedef {import('./records.js').Records} Records */

/**
 * @typedef {object} Received
 * @property {string | undefined} id The snapshot, once all of it has been given.
 * @property {number} match How well that suited the version.
 * @property {string[]} cookies Those that are still to be set, which only the version's own page can do.
 * @property {Map<string, number>} guessedDatabases The versions of those that may be of newer code, by name.
 */

/** @type {(records: Records) => Received} */
export function receivedBy(records) {
  const stored = { __proto__: null, ...JSON.parse(records.get(Note.received)?.value ?? '{}') };
  const { id, fit = 0, cookies = [], guessed = [] } = stored;
  return { id, match: fit, cookies, guessedDatabases: new Map(guessed) };
}

/** @type {(records: Records, received: Received) => import('./records.js').Change} */
export const noteOfReceiving = (records, { id, match, cookies, guessedDatabases }) => ({
  name: Note.received,
  stamp: records.now(),
  value: JSON.stringify({ id, fit: match, cookies, guessed: [...guessedDatabases] }),
});
