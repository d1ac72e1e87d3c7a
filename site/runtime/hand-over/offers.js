// Which saves a frozen version should be given: those that its own releases left at the root, as a rule.
import { idOf, readLedgers } from '../backups/ledger.js';
import { notedWriter, spilledNotes, withNotes } from '../backups/lineage.js';
import { Match, bestOf, isOwnLine } from '../backups/releases.js';
import { playTime } from '../saves/play-time.js';
import { receivedBy } from './received.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/records.js').Records} Records */
/** @typedef {import('../backups/ledger.js').Ledger} Ledger */

/**
 * Saves that a version can have. With no `backup` they are the root's as they are now.
 * @typedef {{ id: string, match: number, played: number, backup?: import('../backups/ledger.js').Backup }} Offer
 * @typedef {{ ledgers: Ledger[], owner: import('../saves/writer.js').Label }} Root
 */

/** What a version has received, when it has found nothing at the root. No build or version has this name. */
export const EMPTY_ROOT = 'an empty root';

/** @type {(browser: BrowserStorage, site: string) => Promise<Root>} */
export async function readRoot(browser, site) {
  const [ledgers, spilled] = await Promise.all([readLedgers(browser.vault, site), spilledNotes(browser, site)]);
  return { ledgers, owner: withNotes(ledgers[0], spilled, notedWriter(browser.local, site)).owner };
}

/**
 * The root's saves before each update, oldest first.
 * @param {Ledger[]} ledgers
 */
export const updatesIn = (ledgers) =>
  ledgers.flatMap(({ backups }) => backups).filter(({ home, site, reason }) => home === site && reason === 'update');

/**
 * The best offer, if it is better than what the version has had. `former` are the game's ledgers under another `base`.
 * @type {(browser: BrowserStorage, game: SavingGame, records: Records, root: Root & { former: Ledger[] })
 *   => Offer | undefined}
 */
export function dueOffer(browser, game, records, { ledgers, former, owner }) {
  const received = receivedBy(records);
  const live = { id: idOf(owner), played: playTime(browser.local, game.site) };
  if (game.preview) return (received.id ?? EMPTY_ROOT) === EMPTY_ROOT ? { ...live, match: Match.sameBuild } : undefined;

  const backups = updatesIn([...former, ledgers[0]]);
  // Another release is at the root even if its files are the same, and is inherited from like any other.
  const isOtherRelease = owner.tagged && owner.commit !== game.release.commit;
  const labels = [...backups.map(({ label }) => label), isOtherRelease ? { ...owner, build: 'other' } : owner];
  const { at, match } = bestOf(labels, game);
  const backup = backups[at];
  // While its own line is at the root, the saves there are still growing.
  if (match === Match.none || (!game.superseded && (!backup || !isOwnLine(match)))) return undefined;
  const offer = backup ? { id: idOf(backup.label), played: backup.played ?? 0, match, backup } : { ...live, match };
  const isKnownEmpty = !backup && !offer.id && received.id === EMPTY_ROOT && !browser.hasGameKeys();
  return isNews(offer, received) && !isKnownEmpty ? offer : undefined;
}

/** @type {(offer: Offer, received: import('./received.js').Received) => boolean} */
function isNews({ id, match, played, backup }, received) {
  if (match < received.match) return false;
  if (id !== received.id) return true;
  const isOtherBackup = !!backup && !!received.backup && backup.id !== received.backup;
  return isOtherBackup || played > (received.parted?.root ?? Infinity);
}
