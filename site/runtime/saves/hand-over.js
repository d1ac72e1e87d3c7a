// Gives a frozen version the saves that its own releases left at the root. What it has saved itself is kept.
import { hasSaves, isBlank } from './contents.js';
import { readDatabase, whenDone, writeDatabase } from './database.js';
import { writeFile } from './files.js';
import { inheritedBy, prefixOf } from './namespace.js';
import { noteOfReceiving, receivedBy } from './received.js';
import { Note } from './record-format.js';
import { Match, bestOf, isOwnLine } from './releases.js';
import { idOf, isEmpty, notedWriter, readRoot, readSnapshot, rootOf } from './snapshots.js';
import { LATEST_HANDED_OVER, Source, justAbove, outranks } from './stamps.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./database.js').Contents} Contents */
/** @typedef {import('./records.js').Records} Records */
/** @typedef {import('./snapshots.js').Snapshot} Snapshot */
/** @typedef {Pick<Config, 'home' | 'site' | 'frozen' | 'version' | 'release' | 'superseded' | 'inherit'>} Game */

/**
 * A snapshot that a version can have. A live one is the root as it is now.
 * @typedef {{ id: string, match: number, isLive: boolean, isPartial?: boolean }} Offer
 */

/**
 * The best offer, if it is better than what the version has had.
 * @type {(browser: BrowserStorage, game: Game, records: Records, root: import('./writer.js').Root) => Offer |
 * undefined}
 */
export function dueOffer(browser, game, records, { writer, snapshots }) {
  const live = notedWriter(browser, game.site) ?? writer ?? {};
  // Another release is at the root even if its files are the same, and is inherited from like any other.
  const isOtherRelease = live.tagged && live.commit !== game.release.commit;
  const { at, match } = bestOf([...snapshots, isOtherRelease ? { ...live, build: 'other' } : live], game);
  const isLive = at === snapshots.length;
  // While its own line is at the root, the saves there are still growing.
  if (match === Match.none || (!game.superseded && (isLive || !isOwnLine(match)))) return undefined;
  const offer = { id: idOf(isLive ? live : snapshots[at]), match, isLive, isPartial: snapshots[at]?.isPartial };
  return isNews(offer, records) ? offer : undefined;
}

/** @type {(offer: Offer, records: Records) => boolean} */
function isNews({ id, match }, records) {
  const received = receivedBy(records);
  return id !== received.id && match >= received.match;
}

/**
 * Reads the version's records, and does the hand-over if one is due.
 * @type {(browser: BrowserStorage, game: Game, records: Records) => Promise<void>}
 */
export async function loadVersion(browser, game, records) {
  const loading = Promise.all([rootOf(browser, game.site), records.load()]);
  // A player who has never been at the root has nothing there as a rule, which is found out meanwhile.
  const hasItems = () => browser.local.size() > 0;
  const earlyLook = hasItems() ? undefined : readRoot(browser, game.site, () => {}).catch(() => undefined);
  const [root] = await loading;
  const offer = dueOffer(browser, game, records, root);
  if (!offer) return;
  const atRoot = offer.isLive && (await earlyLook);
  if (atRoot && isEmpty(atRoot) && !hasItems()) return;
  await browser.withLock(`hand-over ${game.home}`, () => handOver(browser, game, records));
}

/** @type {(browser: BrowserStorage, game: Game, records: Records) => Promise<void>} */
async function handOver(browser, game, records) {
  const findOffer = async () => dueOffer(browser, game, records, await rootOf(browser, game.site));
  /** @type {unknown[]} */
  const failures = [];
  let offer = await findOffer();
  let saves = offer?.isLive ? await readRoot(browser, game.site, (error) => void failures.push(error)) : undefined;
  // If today's game started while the root was being read, there is a snapshot to go by.
  if (saves) offer = await findOffer();
  if (offer && !offer.isLive) saves = await readSnapshot(browser, game.site, offer.id);
  if (!offer || !saves || isEmpty(saves)) return;
  // Another tab may have done it meanwhile.
  await records.load();
  if (isNews(offer, records)) await give(browser, game, records, { ...offer, saves, failures });
}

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
 * @param {Offer & { saves: Snapshot, failures: unknown[] }} offer
 */
async function give(browser, game, records, { id, match, saves, failures }) {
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
