// The backups that a game can be restored from, and what a player is told of each.
import { bytesOf, formerLedgers } from '../backups/ledger.js';
import { isEarlierRelease, isOwnLine, matchOf, tagOf } from '../backups/releases.js';
import { inWords } from '../saves/sizes.js';

/** @typedef {import('../backups/ledger.js').Backup} Backup */
/** @typedef {import('../backups/ledger.js').Ledger} Ledger */

/** @type {Record<Backup['reason'], string>} */
const OCCASIONS = {
  update: 'Before an update',
  import: 'Before an import',
  clear: 'Before clearing',
  restore: 'Before a restore',
  'hand-over': 'Before your longer game came here',
};

/** @param {Backup} backup */
export const isRoots = ({ home, site }) => home === site;

/**
 * Newest first: its own, also under a former `base`, and for a version those that its releases left at the root.
 * @type {(ledgers: Ledger[], game: SavingGame, allGames?: SavingGame[]) => Backup[]}
 */
export function backupsFor(ledgers, game, allGames = [game]) {
  const folderOf = (/** @type {{ home: string, site: string }} */ { home, site }) => home.slice(site.length);
  /** @param {Backup} backup */
  const suits = (backup) =>
    folderOf(backup) === folderOf(game) ||
    (isRoots(backup) && (!!game.preview || isOwnLine(matchOf(backup.label, game))));
  const all = [...formerLedgers(ledgers, allGames), ledgers[0]].flatMap(({ backups }) => backups);
  return all.filter(suits).reverse();
}

/**
 * As `perennial.saves.list()` gives it.
 * @param {Backup} backup
 */
export const summaryOf = (backup) => ({
  id: backup.id,
  tag: tagOf(backup.label),
  date: backup.date === null ? null : new Date(backup.date).toISOString(),
  bytes: bytesOf([backup]),
  reason: backup.reason,
});

/** @param {number} date */
function dayOf(date) {
  const year = new Date(date).getFullYear() === new Date().getFullYear() ? undefined : 'numeric';
  return new Date(date).toLocaleString('en-GB', {
    day: 'numeric',
    month: 'long',
    year,
    hour: '2-digit',
    minute: '2-digit',
  });
}

/**
 * Such as "Before the update to 2.1.0, 3 March at 14:05, 14 kB".
 * @param {Backup} backup
 */
export function inPlayersWords(backup) {
  const { reason, label, next, date, parts, snapshot } = backup;
  const release = tagOf(next)?.replace(/^v(?=\d)/, '');
  const way = next && isEarlierRelease(next, label) ? 'going back' : 'the update';
  const occasion = reason === 'update' && release ? `Before ${way} to ${release}` : OCCASIONS[reason];
  const size = parts.length || snapshot ? inWords(bytesOf([backup])) : !isIncomplete(backup) && 'no saves';
  return [occasion, date && dayOf(date), size].filter(Boolean).join(', ');
}

/** @param {Backup} backup */
export const isIncomplete = ({ leftOut, isPartial }) => leftOut.length > 0 || !!isPartial;
