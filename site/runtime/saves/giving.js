// Puts a snapshot into a frozen version's storage. What the version has saved itself is kept.
import { hasSaves, isBlank } from './contents.js';
import { readDatabase, whenDone, writeDatabase } from './database.js';
import { writeFile } from './files.js';
import { inheritedBy, prefixOf } from './namespace.js';
import { noteOfReceiving, receivedBy } from './received.js';
import { Note } from './record-format.js';
import { isOwnLine } from './releases.js';
import { LATEST_HANDED_OVER, Source, justAbove, outranks } from './stamps.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./database.js').Contents} Contents */
/** @typedef {import('./records.js').Records} Records */
/** @typedef {import('./snapshots.js').Snapshot} Snapshot */
/** @typedef {Pick<Config, 'home' | 'site' | 'frozen' | 'inherit'>} Game */

/** @type {(game: Game, saves: Snapshot, match: number) => Snapshot} */
function allowedPart({ inherit }, saves, match) {
  if (isOwnLine(match) || inherit.includes('*')) return saves;
  const mayInherit = inheritedBy(inherit);
  return { items: saves.items.filter(({ key }) => mayInherit(key)), databases: [], files: [], cookies: [] };
}

/**
 * Is done again at the next visit if any of it fails, or the tab closes.
 * @param {BrowserStorage} browser
 * @param {Game} game
 * @param {Records} records
 * @param {{ id: string, match: number, saves: Snapshot, failures: unknown[] }} offer
 */
export async function give(browser, game, records, { id, match, saves, failures }) {
  const fail = (/** @type {unknown} */ error) => void failures.push(error);
  const allowed = allowedPart(game, saves, match);
  /** @type {Map<string, number>} */
  const guessedDatabases = new Map();
  for (const { name, contents } of allowed.databases) {
    const wasGiven = await giveDatabase(browser, prefixOf(game.home) + name, contents).catch(fail);
    if (wasGiven && !isOwnLine(match)) guessedDatabases.set(name, contents.version);
  }
  for (const file of allowed.files) await writeFile(browser, game, file, { keepsOwn: true }).catch(fail);

  const start = startingStamp(records, match);
  const received = { id: failures.length ? undefined : id, match, cookies: allowed.cookies, guessedDatabases };
  await records.commit([
    ...allowed.items.map(({ key, value }) => ({ name: key, stamp: justAbove(start), value })),
    ...(hasSaves(allowed) ? [{ name: Note.start, stamp: start, value: '' }] : []),
    noteOfReceiving(records, received),
  ]);
  if (failures.length) console.warn('Perennial could not hand over all saves.', ...failures);
}

/**
 * Above an earlier hand-over even if the clock has gone back, and below all that the game has done.
 * @type {(records: Records, match: number) => import('./stamps.js').Stamp}
 */
function startingStamp(records, match) {
  const now = { source: isOwnLine(match) ? Source.handedOver : Source.guessed, time: Date.now() };
  const earlier = records.get(Note.start)?.stamp;
  const wasHandedOver = earlier && outranks(LATEST_HANDED_OVER, earlier);
  return wasHandedOver && !outranks(now, earlier) ? justAbove(earlier) : now;
}

/**
 * Tells whether it was given, which it is not when the version has one with saves in it.
 * @type {(browser: BrowserStorage, name: string, contents: Contents) => Promise<boolean>}
 */
async function giveDatabase(browser, name, contents) {
  const unlessMissing = (/** @type {Error} */ error) =>
    error.name === 'AbortError' ? undefined : Promise.reject(error);
  const own = await readDatabase(browser.open(name)).catch(unlessMissing);
  if (own && (!isBlank(own) || isBlank(contents))) return false;
  /** @param {Contents} database */
  const shapeOf = ({ version, stores }) => JSON.stringify([version, stores.map((store) => store.name)]);
  // One of the same shape is filled where it is, since deleting it would wait for other tabs.
  if (own && shapeOf(own) !== shapeOf(contents)) await whenDone(browser.deleteDatabase(name));
  await writeDatabase(browser.open(name, contents.version), contents);
  return true;
}

/**
 * A database that was handed over with no word of which code made it gives way, if it is too new for the game to open.
 * @type {(browser: BrowserStorage, home: string, records: Records, opened: { name: string, version: number }) => void}
 */
export function dropIfTooNew(browser, home, records, { name, version }) {
  const received = receivedBy(records);
  const given = received.guessedDatabases.get(name);
  if (given === undefined || !version) return;
  if (version < given) browser.deleteDatabase(prefixOf(home) + name);
  received.guessedDatabases.delete(name);
  records.write(noteOfReceiving(records, received));
}
