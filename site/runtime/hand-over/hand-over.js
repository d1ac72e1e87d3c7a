// Gives a frozen version the saves that are due to it, once.
import { adoptUnprepared, hasUnprepared } from '../backups/adopting.js';
import { changeLedger, formerLedgers } from '../backups/ledger.js';
import { readBackup } from '../backups/reading.js';
import { isOwnLine } from '../backups/releases.js';
import { heldAtRoot } from '../backups/root.js';
import { storedSources } from '../backups/sources.js';
import { withBackups } from '../backups/store.js';
import { setChore } from '../saves/chores.js';
import { hasSaves, readSaves, withoutCredentials } from '../saves/contents.js';
import { credentialRules } from '../saves/credentials.js';
import { playTime } from '../saves/play-time.js';
import { allowedPart, differsFromOwn, give, giveInPlaceOfOwn } from './giving.js';
import { moveIn } from './moving.js';
import { EMPTY_ROOT, dueOffer, readRoot } from './offers.js';
import { aboutVersion, backUp, heldIn } from './own-saves.js';
import { noteOfReceiving, receivedBy } from './received.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/records.js').Records} Records */
/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {import('./offers.js').Offer} Offer */

/** The version's own saves were read, and it could start from those alone. */
export const HAND_OVER_FAILED = 'HandOverFailed';

/** @type {(browser: BrowserStorage, game: SavingGame) => Promise<Parameters<typeof dueOffer>[3]>} */
export async function rootFor(browser, game) {
  const root = await readRoot(browser, game.site);
  return { ...root, former: formerLedgers(root.ledgers, [game]) };
}

/**
 * Reads the version's records, and does the hand-over if one is due.
 * @type {(browser: BrowserStorage, game: SavingGame, records: Records) => Promise<void>}
 */
export async function loadVersion(browser, game, records) {
  const loading = Promise.all([rootFor(browser, game), hasUnprepared(browser, game.site), records.load()]);
  // A new player has nothing at the root as a rule, which is found out meanwhile.
  const earlyLook = browser.hasBeenHere ? undefined : isRootEmpty(browser, game);
  const [root, isBehind] = await loading;
  const hasMoved = !records.all().length && root.former.length > 0;
  const offer = dueOffer(browser, game, records, root);
  if (!offer && !isBehind && !hasMoved) return;
  if (offer && !offer.backup && !isBehind && !hasMoved && (await earlyLook)) {
    noteEmptyRoot(records, offer);
    return;
  }
  await withBackups(browser, game.site, async () => {
    await adoptUnprepared(browser, game);
    // Another tab may have done it meanwhile.
    await records.load();
    if (hasMoved) await moveIn(browser, game, records, root.former);
    await handOver(browser, game, records);
  }).catch((error) => {
    throw Object.assign(new Error(`${error?.message ?? error}`), { name: HAND_OVER_FAILED, cause: error });
  });
}

/**
 * Looking for saves from before Perennial is slow, so a version that has found none looks again only if there are keys.
 * @type {(records: Records, offer: Offer) => void}
 */
function noteEmptyRoot(records, { id, backup }) {
  if (!id && !backup && receivedBy(records).id === undefined)
    records.write(noteOfReceiving(records, { id: EMPTY_ROOT }));
}

/** @param {SavingGame} game */
const rootOf = (game) => ({ ...game, home: game.site, frozen: false });

/**
 * False if that cannot be told.
 * @type {(browser: BrowserStorage, game: SavingGame) => Promise<boolean>}
 */
async function isRootEmpty(browser, game) {
  const stored = await storedSources(browser, rootOf(game), credentialRules(game)).catch(() => undefined);
  return stored?.length === 0 && !browser.hasGameKeys() && !browser.cookies().length;
}

/** @type {(browser: BrowserStorage, game: SavingGame, records: Records) => Promise<void>} */
async function handOver(browser, game, records) {
  const rules = credentialRules(game);
  const findOffer = async () => dueOffer(browser, game, records, await rootFor(browser, game));
  let offer = await findOffer();
  const live = offer && !offer.backup && (await readSaves(browser, rootOf(game), await heldAtRoot(browser, game.site)));
  // If today's game started while the root was being read, there is a backup to go by.
  if (live) offer = await findOffer();
  const read = offer?.backup ? (await readBackup(browser.vault, offer.backup, rules)).saves : live;
  if (!offer || !read) return;
  const saves = allowedPart(game, offer.backup ? read : withoutCredentials(read, rules), offer.match);
  if (!offer.backup && !hasSaves(read) && !read.cookies.length) noteEmptyRoot(records, offer);
  else await choose(browser, game, records, { ...offer, saves });
}

/**
 * Where the version has saves of its own too, those that were played longer since they parted win. The others are
 * a backup, which its page offers once.
 * @type {(browser: BrowserStorage, game: SavingGame, records: Records, offer: Offer & { saves: Saves })
 *   => Promise<void>}
 */
async function choose(browser, game, records, offer) {
  const parted = { root: offer.played, own: playTime(browser.local, game.home) };
  const since = receivedBy(records).parted ?? parted;
  const received = { id: offer.id, backup: offer.backup?.id, match: offer.match, parted };
  const own = isOwnLine(offer.match) && (await readSaves(browser, game, heldIn(records)));
  if (!own || !(await differsFromOwn(records, own, offer.saves)))
    return give(browser, game, records, offer.saves, received);

  // A count that was lost has started again from nothing, and then the version's own saves stay.
  const rootWins = parted.own >= since.own && parted.root - since.root > parted.own - since.own;
  const about = { ...aboutVersion(game, records), reason: /** @type {const} */ ('hand-over') };
  const spared = offer.backup && [offer.backup.id];
  const kept = rootWins ? await backUp(browser, game, { held: heldIn(records), spared }, about) : undefined;
  const isSafe = kept?.leftOut.length === 0;
  if (isSafe) await giveInPlaceOfOwn(browser, game, records, { put: offer.saves, drop: own }, received);
  else await give(browser, game, records, offer.saves, received);

  const id = isSafe ? kept.id : offer.backup?.id;
  if (!id) return undefined;
  const { home } = game;
  await changeLedger(browser.vault, game.site, ({ offers }) => ({
    offers: [...offers.filter((it) => it.home !== home), { home, id }],
  }));
  return setChore(browser.local, home, 'offer');
}
