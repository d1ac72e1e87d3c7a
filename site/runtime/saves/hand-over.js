// Finds the saves that a frozen version's own releases left at the root, and hands them over once.
import { give } from './giving.js';
import { noteOfReceiving, receivedBy } from './received.js';
import { Match, bestOf, isOwnLine } from './releases.js';
import { idOf, isEmpty, notedWriter, readRoot, readSnapshot, rootOf } from './snapshots.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./records.js').Records} Records */
/** @typedef {Pick<Config, 'home' | 'site' | 'frozen' | 'version' | 'release' | 'superseded' | 'inherit'>} Game */

/**
 * A snapshot that a version can have. A live one is the root as it is now.
 * @typedef {{ id: string, match: number, isLive: boolean, isPartial?: boolean }} Offer
 */

/** What a version has received, when it has found nothing at the root. No build or version has this name. */
const EMPTY_ROOT = 'an empty root';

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
  const isKnownEmpty = isUnlabelledRoot(offer) && receivedBy(records).id === EMPTY_ROOT && !browser.local.size();
  return isNews(offer, records) && !isKnownEmpty ? offer : undefined;
}

/** @param {Offer} offer */
const isUnlabelledRoot = ({ isLive, id }) => isLive && id === idOf({});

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
  // A new player has nothing at the root as a rule, which is found out meanwhile.
  const earlyLook = browser.hasBeenHere ? undefined : isRootEmpty(browser, game.site);
  const [root] = await loading;
  const offer = dueOffer(browser, game, records, root);
  if (!offer) return;
  if (offer.isLive && (await earlyLook)) {
    noteEmptyRoot(records, offer);
    return;
  }
  await browser.withLock(`hand-over ${game.home}`, () => handOver(browser, game, records));
}

/**
 * Looking for saves from before Perennial is slow, so a version that has found none looks again only if there are keys.
 * @type {(records: Records, offer: Offer) => void}
 */
function noteEmptyRoot(records, offer) {
  const received = receivedBy(records);
  if (isUnlabelledRoot(offer) && received.id === undefined)
    records.write(noteOfReceiving(records, { ...received, id: EMPTY_ROOT }));
}

/**
 * False if any part cannot be read.
 * @type {(browser: BrowserStorage, site: string) => Promise<boolean>}
 */
function isRootEmpty(browser, site) {
  const reading = readRoot(browser, site, (error) => {
    throw error;
  });
  return reading.then(isEmpty, () => false);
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
  if (!offer || !saves) return;
  if (isEmpty(saves)) {
    if (!failures.length) noteEmptyRoot(records, offer);
    return;
  }
  // Another tab may have done it meanwhile.
  await records.load();
  if (isNews(offer, records)) await give(browser, game, records, { ...offer, saves, failures });
}
