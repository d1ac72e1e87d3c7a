// A frozen version's note of the hand-over that it has had.
import { splitPair } from '../saves/cookie-jar.js';
import { Note } from '../saves/record-format.js';

/** @typedef {import('../saves/records.js').Records} Records */

/**
 * @typedef {object} Received
 * @property {string | undefined} id The build whose saves it was given, once all of them have been.
 * @property {string | undefined} backup The backup that they came from, if not from the root itself.
 * @property {number} match How well they suited the version.
 * @property {{ root: number, own: number } | undefined} parted The two play times when its saves and the root's parted.
 * @property {import('../saves/used-names.js').SaveName[]} given What it did not make itself, where no stamp tells that.
 * @property {import('../saves/contents.js').SavedCookie[]} cookies Those that its own page is still to set.
 * @property {Map<string, number>} guessedDatabases The versions of those that may be of newer code, by name.
 */

/** @type {(records: Records) => Received} */
export function receivedBy(records) {
  const stored = { __proto__: null, ...JSON.parse(records.get(Note.received)?.value ?? '{}') };
  const { id, backup, fit = 0, parted, given = [], copies = [], cookies = [], guessed = [] } = stored;
  const toSet = [...copies, ...cookies.map(splitPair)];
  return { id, backup, match: fit, parted, given, cookies: toSet, guessedDatabases: new Map(guessed) };
}

/** @type {(records: Records, changes: Partial<Received>) => import('../saves/records.js').Change} */
export function noteOfReceiving(records, changes) {
  const { match, cookies, guessedDatabases, ...rest } = { ...receivedBy(records), ...changes };
  const value = JSON.stringify({ ...rest, fit: match, copies: cookies, guessed: [...guessedDatabases] });
  return { name: Note.received, stamp: records.now(), value };
}
