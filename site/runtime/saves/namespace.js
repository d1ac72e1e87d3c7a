// The names under which a version's things are stored. Players' saves have these names, so they
// can never change. The alphabet is what cookies, files and storage buckets all allow.

const RESERVED = /^perennial_([a-z\d-]+_)*_/;

/** The start of the tool's own keys. No folder has this prefix, since `-` is always escaped. */
export const BOOKKEEPING = 'perennial_-__';

/** @param {string} stored */
export const isReserved = (stored) => RESERVED.test(stored);

/**
 * `perennial_v1__` for `/v1/`, and `perennial_game_v0-2e3__` for `/game/v0.3/`.
 * @param {string} home
 */
export const prefixOf = (home) =>
  `perennial${home.replace(/[^a-z\d]/g, (sign) => (sign === '/' ? '_' : `-${sign.charCodeAt(0).toString(16)}`))}_`;

/**
 * A frozen version prefixes every name. Today's game keeps its plain ones, and sees no others.
 * @param {Pick<Config, 'home' | 'frozen'>} game
 */
export function namespace({ home, frozen }) {
  const prefix = prefixOf(home);
  /**
   * The game's name for what is stored, unless it is another game's.
   * @type {(stored: string) => string | undefined}
   */
  function toOwn(stored) {
    if (stored.startsWith(prefix)) return stored.slice(prefix.length);
    return frozen || isReserved(stored) ? undefined : stored;
  }
  return {
    toOwn,
    /** @type {(name: string) => string} */
    toStored: (name) => (frozen || isReserved(name) ? `${prefix}${name}` : name),
    /** @type {(stored: string[]) => string[]} */
    ownNames: (stored) => stored.flatMap((name) => toOwn(name) ?? []),
    /** @type {<T extends { name: string }>(stored: T[]) => T[]} */
    ownItems: (stored) =>
      stored.flatMap((item) => {
        const name = toOwn(item.name);
        return name === undefined ? [] : { ...item, name };
      }),
  };
}

/** @type {(globs: string[]) => (name: string) => boolean} */
export function matcherOf(globs) {
  const sources = globs.map((glob) =>
    glob
      .replace(/[^\w*?]/g, '\\$&')
      .replaceAll('?', '.')
      .replaceAll('*', '.*'),
  );
  const pattern = new RegExp(`^(${sources.join('|')})$`, 's');
  return (name) => globs.length > 0 && pattern.test(name);
}

/**
 * Whether a key of today's game is one that the `inherit` setting lets through.
 * @type {(globs: string[]) => (key: string) => boolean}
 */
export function inheritedBy(globs) {
  const matches = matcherOf(globs);
  return (key) => !isReserved(key) && matches(key);
}
