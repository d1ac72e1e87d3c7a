// A frozen version's cookies. They are records in the vault, because a browser keeps only about 180 cookies for a
// whole site, and counts a prefix against the size of each.
import { within } from '../urls.js';
import { BOOKKEEPING, namespace } from './namespace.js';

/**
 * @typedef {object} Cookie
 * @property {string} name
 * @property {string} value
 * @property {string} path As the browser has it, such as `/v1/`.
 * @property {number | null} expires In milliseconds since 1970, or `null` for the end of the browser's session.
 * @property {boolean} [isCopy] It was handed over, and lives only as long as today's game has one of that name.
 */

/**
 * A record's value is the JSON of this. `session` tells the browser's session of a cookie that ends with one.
 * @typedef {Cookie & { created: number, session: string | null }} StoredCookie
 */

/** @typedef {ReturnType<typeof cookieJar>} CookieJar */

/** The longest life that browsers give a cookie. */
export const LONGEST_LIFE_MS = 400 * 24 * 3600 * 1000;
/** How the name of a version's one real cookie starts. The browser drops it when its session ends. */
const SESSION_COOKIE = `${BOOKKEEPING}session-`;

/**
 * The two parts of `name=value`. Text with no `=` is a value with no name.
 * @param {string} text
 */
export function splitPair(text) {
  const at = text.indexOf('=');
  return { name: text.slice(0, Math.max(at, 0)).trim(), value: text.slice(at + 1).trim() };
}

/**
 * @param {import('./browser.js').BrowserStorage} browser
 * @param {string} home
 * @param {import('./records.js').Records} records
 */
export function cookieJar(browser, home, records) {
  const { ownNames, toStored } = namespace({ home, frozen: true });
  /**
   * The names of the real cookies of this session. Two tabs may each have made one.
   * @type {Set<string>}
   */
  const sessions = new Set();
  // Another window's record may arrive before its real cookie shows here.
  records.observers.add(({ value }, writer) => {
    const session = writer && value && JSON.parse(value).session;
    if (session) sessions.add(session);
  });

  /** The cookies with the version's prefix, which earlier storage formats made. It also notes the session. */
  function readReal() {
    const real = browser.cookies();
    for (const { name } of real.map(splitPair)) if (name.startsWith(SESSION_COOKIE)) sessions.add(name);
    return ownNames(real).map(splitPair);
  }

  function currentSession() {
    const [known] = sessions;
    const session = known ?? SESSION_COOKIE + Date.now();
    if (!known) browser.setCookie(`${session}=1;path=${home}`);
    return session;
  }

  /** @param {StoredCookie} cookie */
  const isAlive = ({ expires, session }) => (expires === null ? sessions.has(`${session}`) : expires > Date.now());

  return {
    /**
     * Those that a page at `path` sees, in the browser's order.
     * @type {(path: string) => Cookie[]}
     */
    visibleAt(path) {
      // The expiry of a real cookie cannot be read, so it stays where it is until the game sets it again.
      const earlier = readReal().map((pair) => ({ ...pair, path: home, expires: null }));
      /** @type {StoredCookie[]} */
      const stored = records.all().flatMap(({ value }) => (value ? [JSON.parse(value)] : []));
      const originals = browser.cookies().map((text) => splitPair(text).name);
      const visible = stored
        .filter((cookie) => isAlive(cookie) && (!cookie.isCopy || originals.includes(cookie.name)))
        .filter((cookie) => within(path, cookie.path) !== undefined);
      visible.sort((a, b) => b.path.length - a.path.length || a.created - b.created);
      return [...earlier, ...visible];
    },

    /** @param {Cookie} cookie */
    set(cookie) {
      const { name, path, expires } = cookie;
      if (readReal().some((real) => real.name === name)) {
        // Those formats ended a page's default path with a slash.
        for (const form of [path, `${path}/`]) browser.setCookie(`${toStored(name)}=;path=${form};max-age=0`);
      }
      const key = `${name}=${path}`;
      const stamp = records.now();
      const before = JSON.parse(records.get(key)?.value ?? 'null');
      if (expires !== null && expires <= Date.now()) {
        if (before) records.write({ name: key, stamp, value: null }, records);
        return;
      }
      const session = expires === null ? currentSession() : null;
      const created = before && isAlive(before) ? before.created : stamp.time;
      records.write({ name: key, stamp, value: JSON.stringify({ ...cookie, created, session }) }, records);
    },
  };
}
