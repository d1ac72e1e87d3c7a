// Puts saves that are handed over into a frozen version's storage.
import { isOwnLine } from '../backups/releases.js';
import { NOTHING, hasSaves, isBlank, namesOf, unlessMissing } from '../saves/contents.js';
import { readDatabase, whenDone, writeDatabase } from '../saves/database.js';
import { writeFile } from '../saves/files.js';
import { inheritedBy, prefixOf } from '../saves/namespace.js';
import { tellOtherTabs } from '../saves/other-tabs.js';
import { Note } from '../saves/record-format.js';
import { replaceStored, tryDatabases } from '../saves/replacing.js';
import { areSame } from '../saves/sizes.js';
import { LATEST_HANDED_OVER, Source, justAbove, outranks } from '../saves/stamps.js';
import { noteOfReceiving, receivedBy } from './received.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/database.js').Contents} Contents */
/** @typedef {import('../saves/records.js').Records} Records */
/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {Partial<import('./received.js').Received> & { match: number }} Received */

/** @type {(game: SavingGame, saves: Saves, match: number) => Saves} */
export function allowedPart({ inherit = [] }, saves, match) {
  if (isOwnLine(match) || inherit.includes('*')) return saves;
  const mayInherit = inheritedBy(inherit);
  return { ...NOTHING, items: saves.items.filter(({ key }) => mayInherit(key)) };
}

/**
 * Whether the version has saved something else under a name that `offered` has, so that only one of the two can stay.
 * @type {(records: Records, own: Saves, offered: Saves) => Promise<boolean>}
 */
export async function differsFromOwn(records, own, offered) {
  /** @param {Saves['items'][0]} item */
  function isOverruled({ key, value }) {
    const record = records.get(key) ?? records.get(Note.start);
    return record?.stamp.source === Source.own && record.value !== value;
  }
  const databases = offered.databases.flatMap(({ name, contents }) => {
    const other = own.databases.find((it) => it.name === name)?.contents;
    return other && !isBlank(other) && !isBlank(contents) ? [{ one: contents, other }] : [];
  });
  const files = offered.files.flatMap(({ path, bytes }) => {
    const other = own.files.find((it) => it.path.join('/') === path.join('/'))?.bytes;
    return other?.byteLength && bytes?.byteLength ? [{ one: bytes, other }] : [];
  });
  for (const { one, other } of [...databases, ...files]) if (!(await areSame(one, other))) return true;
  return offered.items.some(isOverruled);
}

/** @type {(records: Records, given: Saves) => string[]} */
const withGiven = (records, given) => [...new Set([...receivedBy(records).given, ...namesOf({ ...given, items: [] })])];

/**
 * What the version has saved itself stays. It is done again at the next visit if any of it fails, or the tab closes.
 * @type {(browser: BrowserStorage, game: SavingGame, records: Records, saves: Saves, received: Received)
 *   => Promise<void>}
 */
export async function give(browser, game, records, saves, received) {
  const databases = [];
  for (const database of saves.databases) {
    if (await giveDatabase(browser, prefixOf(game.home) + database.name, database.contents)) databases.push(database);
  }
  for (const file of saves.files) await writeFile(browser, game, file, { keepsOwn: true });

  const guessed = isOwnLine(received.match) ? [] : databases;
  const guessedDatabases = new Map(guessed.map(({ name, contents }) => [name, contents.version]));
  const given = withGiven(records, { ...saves, databases });
  const start = startingStamp(records, received.match);
  await records.commit([
    ...saves.items.map(({ key, value }) => ({ name: key, stamp: justAbove(start), value })),
    ...(hasSaves(saves) ? [{ name: Note.start, stamp: start, value: '' }] : []),
    noteOfReceiving(records, { ...received, given, cookies: saves.cookies, guessedDatabases }),
  ]);
}

/**
 * The version's own saves must have a backup.
 * @type {(browser: BrowserStorage, game: SavingGame, records: Records, change: { put: Saves, drop: Saves },
 *   received: Received) => Promise<void>}
 */
export async function giveInPlaceOfOwn(browser, game, records, { put, drop }, received) {
  await tryDatabases(browser, put);
  tellOtherTabs(game.home);
  await replaceStored(browser, game, { put, drop });
  const given = [...withGiven(records, put), ...namesOf({ ...NOTHING, items: put.items })];
  await records.commit([
    { name: Note.start, stamp: records.now(), value: '' },
    ...put.items.map(({ key, value }) => ({ name: key, stamp: records.now(), value })),
    noteOfReceiving(records, { ...received, given, cookies: put.cookies, guessedDatabases: new Map() }),
  ]);
}

/**
 * Above an earlier hand-over even if the clock has gone back, and below all that the game has done.
 * @type {(records: Records, match: number) => import('../saves/stamps.js').Stamp}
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
