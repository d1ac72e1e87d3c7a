// Of two records of one name, the stamps tell which one counts: first by where each came from, then by time.

/** Where a record came from. Each source outranks those before it. */
export const Source = {
  /** A backup that may be of other code than the version's. */
  guessed: 0,
  /** Today's key, as the version first read it. */
  inherited: 1,
  /** A backup of the version's own releases. */
  handedOver: 2,
  /** The game itself, or the player in the gallery. */
  own: 3,
};

/**
 * `time` is in microseconds for `Source.own`, and in milliseconds for the others.
 * @typedef {{ source: number, time: number }} Stamp
 */

// Browsers hold a stamp as one number that sorts in the same order. These are where each source's numbers begin.
const GUESSED_FROM = 1e13;
const INHERITED_FROM = 2e13;
const INHERITED_DOWN_FROM = 3e13;
const HANDED_OVER_FROM = 4e13;
const OWN_FROM = 5e13;

/** @param {Stamp} stamp */
export function toStoredStamp({ source, time }) {
  if (source === Source.own) return time;
  // Of two tabs' copies of today's key, the earlier counts.
  if (source === Source.inherited) return INHERITED_DOWN_FROM - time;
  return (source === Source.guessed ? GUESSED_FROM : HANDED_OVER_FROM) + time;
}

/** @type {(stored: number) => Stamp} */
export function fromStoredStamp(stored) {
  if (stored >= OWN_FROM) return { source: Source.own, time: stored };
  if (stored >= HANDED_OVER_FROM) return { source: Source.handedOver, time: stored - HANDED_OVER_FROM };
  if (stored >= INHERITED_FROM) return { source: Source.inherited, time: INHERITED_DOWN_FROM - stored };
  return { source: Source.guessed, time: stored - GUESSED_FROM };
}

/** @type {(stamp: Stamp, other: Stamp | undefined) => boolean} */
export const outranks = (stamp, other) => !other || toStoredStamp(stamp) > toStoredStamp(other);

/** @type {(stamp: Stamp) => Stamp} */
export const justAbove = (stamp) => fromStoredStamp(toStoredStamp(stamp) + 1);

/**
 * Below all that a game has written since storage format 2, which is the first that kept times.
 * @type {Stamp}
 */
export const EARLIEST_OWN = { source: Source.own, time: OWN_FROM };

/** @type {Stamp} */
export const LATEST_HANDED_OVER = { source: Source.handedOver, time: 1e13 - 1 };
