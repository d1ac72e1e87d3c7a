// Which backups stay when there is no room for all. The middle of the history goes first.
import { bytesOf, idOf, piecesOf } from './ledger.js';
import { isEarlierRelease } from './releases.js';

/** @typedef {import('./ledger.js').Backup} Backup */

/** Why a backup is kept. Those of a higher rank go later. */
const Rank = { middle: 0, recent: 1, lastOfLine: 2, newestGood: 3, spared: 4 };

const RECENT_OF_EACH_GAME = 2;
const MOST_BEFORE_DAMAGE = 4;
const MOST_IN_THE_MIDDLE = 30;
/** The middle gets what the others leave of half the room, and an eighth of it in any case. */
const MIDDLE_SHARE = { most: 1 / 2, least: 1 / 8 };
const TAGGED_WORTH = 1000;
/** Before a backup of any rank goes, it gives up its parts above this size. */
export const LARGE_BYTES = 2 ** 20;

/**
 * Whether the build that wrote it may have done harm: it was taken back, or it left under half of the saves.
 * @type {(backup: Backup, before: Backup | undefined) => boolean}
 */
function isDoubtful(backup, before) {
  const { label, next } = backup;
  const wasTakenBack = !!next && (isEarlierRelease(next, label) || (!!before && idOf(next) === idOf(before.label)));
  return wasTakenBack || (!!before && bytesOf([backup]) < bytesOf([before]) / 2);
}

/** @type {(backups: Backup[], spared: string[]) => Map<Backup, number>} */
function ranksOf(backups, spared) {
  const updates = backups.filter(({ reason, home, site }) => reason === 'update' && home === site);
  const isGood = updates.map((backup, at) => !isDoubtful(backup, updates[at - 1]));
  const beforeDamage = updates.filter((_, at) => isGood[at] && isGood[at + 1] === false).slice(-MOST_BEFORE_DAMAGE);
  const lastOfLines = [...new Map(updates.map((it) => [`${it.label.version} ${it.label.tagged}`, it])).values()];

  /** @param {Backup} backup */
  function rankOf(backup) {
    if (spared.includes(backup.id)) return Rank.spared;
    if (backup === updates[isGood.lastIndexOf(true)]) return Rank.newestGood;
    if (lastOfLines.includes(backup)) return Rank.lastOfLine;
    const recent = backups.filter(({ home }) => home === backup.home).slice(-RECENT_OF_EACH_GAME);
    return recent.includes(backup) || beforeDamage.includes(backup) ? Rank.recent : Rank.middle;
  }
  return new Map(backups.map((backup) => [backup, rankOf(backup)]));
}

/**
 * The one of `candidates` whose loss leaves the smallest gap in time.
 * @type {(candidates: Backup[], backups: Backup[]) => Backup}
 */
function leastMissed(candidates, backups) {
  const worths = candidates.map((backup) => {
    const history = backups.filter(({ home }) => home === backup.home);
    const at = history.indexOf(backup);
    const gap = (history[at + 1]?.date ?? 0) - (history[at - 1]?.date ?? 0);
    return (Math.abs(gap) + 1) * (backup.label.tagged ? TAGGED_WORTH : 1);
  });
  return candidates[worths.indexOf(Math.min(...worths))];
}

/** @type {(backups: Backup[], room: number, ranks: Map<Backup, number>) => Backup[]} */
function thinMiddle(backups, room, ranks) {
  const ranked = backups.filter((backup) => ranks.get(backup));
  const rankedBytes = bytesOf(ranked);
  const share = Math.max(room * MIDDLE_SHARE.most - rankedBytes, room * MIDDLE_SHARE.least);
  const mostBytes = Math.max(rankedBytes, Math.min(rankedBytes + share, room));
  for (let kept = backups; ;) {
    const middle = kept.filter((backup) => !ranks.get(backup));
    const isTooLarge = bytesOf(kept) > mostBytes;
    if (!isTooLarge && middle.length <= MOST_IN_THE_MIDDLE) return kept;
    // Dropping a small one would not help against a large one.
    const costs = middle.map((backup) => bytesOf([...ranked, backup]) - rankedBytes);
    const costly = middle.filter((_, at) => costs[at] >= Math.max(...costs) / 2);
    const dropped = leastMissed(isTooLarge ? costly : middle, kept);
    kept = kept.filter((backup) => backup !== dropped);
  }
}

/** @type {(backup: Backup) => Backup} */
function withoutLargeParts(backup) {
  const large = backup.parts.filter((part) => bytesOf([{ ...backup, parts: [part] }]) > LARGE_BYTES);
  const leftOut = [...backup.leftOut, ...large.map(({ kind, name }) => ({ kind, name }))];
  return { ...backup, parts: backup.parts.filter((part) => !large.includes(part)), leftOut };
}

/**
 * Those of `backups` that stay within `room` bytes. The ids in `spared` go last.
 * @type {(backups: Backup[], room: number, spared?: string[]) => Backup[]}
 */
export function thinned(backups, room, spared = []) {
  if (!room) return [];
  const ranks = ranksOf(backups, spared);
  let kept = thinMiddle(backups, room, ranks);
  const firstToGo = kept.slice().sort((one, other) => (ranks.get(one) ?? 0) - (ranks.get(other) ?? 0));
  for (const backup of firstToGo) {
    if (bytesOf(kept) <= room) return kept;
    const isLargeSnapshot = backup.snapshot && bytesOf([backup]) > LARGE_BYTES;
    kept = kept.flatMap((it) => (it !== backup ? [it] : isLargeSnapshot ? [] : [withoutLargeParts(it)]));
  }
  for (const { id } of firstToGo) {
    if (bytesOf(kept) > room) kept = kept.filter((it) => it.id !== id || !piecesOf(it).length);
  }
  return kept;
}
