// Which of the builds that have written the root's saves a frozen version should start from.

/** @typedef {import('./writer.js').Label} Label */
/** @typedef {Pick<Config, 'release' | 'version'>} Version */

/** How well saves suit a version, from worst to best. Browsers store these numbers. */
export const Match = {
  none: 0,
  untaggedBuildAfterRelease: 1,
  earlierLineOrUnknown: 2,
  laterInLine: 3,
  earlierInLine: 4,
  sameRelease: 5,
  sameBuild: 6,
};

/**
 * Such saves are the version's own, whatever `inherit` says.
 * @param {number} match
 */
export const isOwnLine = (match) => match >= Match.laterInLine;

const MOST_SNAPSHOTS = 16;
/** When the site has used half of its part of the disk, so that the games have the rest. */
const MOST_SNAPSHOTS_WHEN_FULL = 2;

/**
 * `[0, 3]` for `v0.3`.
 * @type {(name?: string | null) => number[] | undefined}
 */
const lineOf = (name) =>
  name && /^v?\d+(\.\d+)*$/.test(name) ? name.replace('v', '').split('.').map(Number) : undefined;

/** @type {(first: number[], second: number[], places?: number) => number} */
function compare(first, second, places = Math.max(first.length, second.length)) {
  for (let place = 0; place < places; place += 1) {
    const difference = (first[place] ?? 0) - (second[place] ?? 0);
    if (difference) return difference;
  }
  return 0;
}

/** @type {(number: number[], line: number[]) => boolean} */
const isIn = (number, line) => compare(number, line, line.length) === 0;

/** @type {(label: Label, version: Version) => number} */
function matchOf(label, { release, version }) {
  if (label.build === release.build) return Match.sameBuild;
  if (label.commit && label.commit === release.commit) return Match.sameRelease;
  // Without tags, a build has only the name that `current` gave it.
  if (!label.number && label.version === version) return Match.earlierInLine;
  const number = label.number ?? lineOf(label.version);
  if (!number) return label.build ? Match.untaggedBuildAfterRelease : Match.earlierLineOrUnknown;
  if (!release.number) return Match.none;

  const order = compare(number, release.number);
  const line = lineOf(version);
  // A version whose name is not that of its release's line has only that release.
  const isInLine = line && isIn(release.number, line) ? isIn(number, line) : order === 0;
  if (order < 0) return isInLine ? Match.earlierInLine : Match.earlierLineOrUnknown;
  if (!isInLine) return Match.none;
  // A build that follows the version's tag and has none of its own may be the next version's code already.
  if (!label.tagged) return Match.untaggedBuildAfterRelease;
  return order > 0 ? Match.laterInLine : Match.sameRelease;
}

/**
 * The one of `labels`, oldest first, that suits the version best. Of equals that is the latest, but of
 * untagged builds after its release the earliest, since it is the least likely to be migrated.
 * @type {(labels: Label[], version: Version) => { at: number, match: number }}
 */
export function bestOf(labels, version) {
  const matches = labels.map((label) => matchOf(label, version));
  const match = Math.max(Match.none, ...matches);
  return { match, at: match === Match.untaggedBuildAfterRelease ? matches.indexOf(match) : matches.lastIndexOf(match) };
}

/**
 * The snapshots that are worth their room, oldest first: each tagged build, and the first and last of
 * the untagged builds after it. Past the bound the oldest go, first those of a line that has a later one.
 * @type {<T extends Label>(labels: T[], isDiskFull: boolean) => T[]}
 */
export function worthKeeping(labels, isDiskFull) {
  const groups = labels.map(({ version, number, tagged }) => [version, number?.join('.'), tagged].join());
  const isFirstOrLast = (/** @type {number} */ at) =>
    at === groups.indexOf(groups[at]) || at === groups.lastIndexOf(groups[at]);
  const kept = labels.filter((label, at) => label.tagged || isFirstOrLast(at));

  /** @type {(label: Label, at: number) => boolean} */
  const hasSuccessor = (label, at) =>
    kept.slice(at + 1).some((later) => later.version === label.version && (later.tagged || !label.tagged));
  while (kept.length > (isDiskFull ? MOST_SNAPSHOTS_WHEN_FULL : MOST_SNAPSHOTS)) {
    kept.splice(Math.max(kept.findIndex(hasSuccessor), 0), 1);
  }
  return kept;
}
