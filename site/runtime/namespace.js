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
  /** @type {(stored: string) => string | undefined} */
  const show = (stored) =>
    stored.startsWith(prefix) ? stored.slice(prefix.length) : frozen || isReserved(stored) ? undefined : stored;
  return {
    show,
    /** @type {(name: string) => string} */
    hide: (name) => (frozen || isReserved(name) ? `${prefix}${name}` : name),
    /** @type {(stored: string[]) => string[]} */
    showAll: (stored) => stored.flatMap((name) => show(name) ?? []),
    /** @type {<T extends { name: string }>(stored: T[]) => T[]} */
    showNamed: (stored) => stored.flatMap((item) => (show(item.name) === undefined ? [] : { ...item, name: show(item.name) })),
  };
}

/** @typedef {ReturnType<typeof namespace>} Namespace */
