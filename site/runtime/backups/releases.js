// The order of builds, and which of them wrote the saves that a frozen version should start from.

/** @typedef {import('../saves/writer.js').Label} Label */
/** @typedef {Pick<SavingGame, 'release' | 'version'>} Version */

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

/** A number that starts this high is a date, and says nothing of its order among others. */
const FIRST_YEAR = 1000;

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
export function matchOf(label, { release, version }) {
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
 * Whether the number of `label` is below that of `other`.
 * @type {(label: Label, other: Label) => boolean}
 */
export function isEarlierRelease(label, other) {
  const [number, otherNumber] = [label, other].map((it) => it.number ?? lineOf(it.version));
  if (!number || !otherNumber || number[0] >= FIRST_YEAR !== otherNumber[0] >= FIRST_YEAR) return false;
  // Without its number, a build is known only by its line.
  const places = label.number && other.number ? undefined : Math.min(number.length, otherNumber.length);
  const order = compare(number, otherNumber, places);
  // An untagged build has the number of the release before it.
  return order < 0 || (order === 0 && !!label.tagged && !!other.number && !other.tagged);
}

/**
 * The tag of a build that has one. Format 2 noted only its number.
 * @param {Label | undefined} label
 */
export function tagOf(label) {
  const { tag, tagged, number } = label ?? {};
  return tag ?? (tagged && number ? `v${[...number, 0, 0].slice(0, Math.max(number.length, 3)).join('.')}` : null);
}
