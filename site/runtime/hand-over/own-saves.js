// The saves that a frozen version holds itself, and their backups.
import { readLedger } from '../backups/ledger.js';
import { sourcesOf, storedSources } from '../backups/sources.js';
import { makeBackup, timeLimit } from '../backups/store.js';
import { NOTHING, withoutCredentials } from '../saves/contents.js';
import { credentialRules } from '../saves/credentials.js';
import { Note } from '../saves/record-format.js';
import { labelOf } from '../saves/writer.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/records.js').Records} Records */
/** @typedef {import('../saves/contents.js').Saves} Saves */

/** For a backup that no live game waits for. */
export const PATIENT_MS = 30_000;

/** @type {(records: Records) => Saves} */
export const heldIn = (records) => ({
  ...NOTHING,
  items: records
    .all()
    .flatMap(({ name, value }) => (typeof name === 'string' && value !== null ? [{ key: name, value }] : [])),
});

/**
 * The build that last ran on them. One from before that was noted is taken to be the one that is there now.
 * @type {(game: SavingGame, records: Records) => import('../saves/writer.js').Label}
 */
export const writerOf = (game, records) => JSON.parse(records.get(Note.writer)?.value ?? 'null') ?? labelOf(game);

/**
 * Backs up a game's databases and files, with the keys and cookies in `held`. The caller holds the site's lock.
 * @param {BrowserStorage} browser
 * @param {SavingGame} game
 * @param {{ held: Saves, spared?: string[] }} what
 * @param {Parameters<typeof makeBackup>[2]} about
 */
export async function backUp(browser, game, { held, spared }, about) {
  const rules = credentialRules(game);
  const sources = [...sourcesOf(withoutCredentials(held, rules)), ...(await storedSources(browser, game, rules))];
  const ledger = await readLedger(browser.vault, game.site);
  const limit = timeLimit(PATIENT_MS);
  return makeBackup(browser, game, about, { ledger, sources, limit, spared }).finally(limit.end);
}

/**
 * What a backup of the version says of itself.
 * @type {(game: SavingGame, records: Records) => { label: import('../saves/writer.js').Label, inherits: boolean }}
 */
export const aboutVersion = (game, records) => ({ label: writerOf(game, records), inherits: !records.get(Note.start) });
