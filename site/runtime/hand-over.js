// When a new version replaces the one at the root, the saves there go to the old one's folder
// before the new code can migrate them. Whichever of the two the player opens first does it.
import { BOOKKEEPING, isReserved, prefixOf } from './namespace.js';
import { attempt, override, wrap } from './patch.js';
import { frozenShelf, rawAccess } from './shelf.js';

/** The longest life that browsers give a cookie. */
const COOKIE_SECONDS = 400 * 24 * 3600;
const REQUEST_EVENTS = ['success', 'error', 'blocked', 'upgradeneeded'];

/**
 * Hands over what can be read at once. Must run before storage is patched.
 * @param {Scope} scope
 * @param {Config} config
 * @param {string[]} frozenNames
 * @returns {{ heir: string | null, done: () => void }} The folder that still awaits its databases.
 */
export function handOver(scope, { site, version, superseded }, frozenNames) {
  const raw = rawAccess(scope)(scope.localStorage);
  const [owning, awaiting] = ['owner', 'heir'].map((role) => `${BOOKKEEPING}${role} ${site}`);
  const owner = raw.get(owning);
  if (owner && (FROZEN ? superseded && owner === version : version && owner !== version && frozenNames.includes(owner))) {
    const home = `${site}${owner}/`;
    frozenShelf(raw, home, ['*']).takeOver();
    const cookies = document.cookie.split('; ').filter((cookie) => cookie && !isReserved(cookie));
    const prefix = prefixOf(home);
    for (const cookie of document.cookie.includes(prefix) ? [] : cookies) {
      document.cookie = `${prefix}${cookie};path=${home};max-age=${COOKIE_SECONDS}`;
    }
    raw.remove(owning);
    attempt(() => raw.set(awaiting, home));
  }
  if (!FROZEN && version) attempt(() => raw.set(owning, version));
  return { heir: raw.get(awaiting), done: () => raw.remove(awaiting) };
}

/**
 * Copies the root's databases to `heir`, and holds back the game's use of its own until that ends.
 * `open` must return its request at once, so meanwhile it returns a stand-in that relays the real one.
 * @type {(scope: Scope, config: Config, heir: string, done: () => void) => void}
 */
export function holdDatabases(scope, config, heir, done) {
  const { indexedDB } = scope;
  const unpatched = { open: indexedDB.open.bind(indexedDB), databases: indexedDB.databases.bind(indexedDB) };
  let held = true;
  // After a failure the new game migrates its databases, and a later copy would be of no use to the old.
  const release = () => ((held = false), done());
  const released = import(`${config.site}versions/extras.js`)
    .then((/** @type {Extras} */ extras) => extras.copyDatabases(unpatched, heir))
    .then(release, release);
  wrap(scope.IDBFactory.prototype, 'databases', (native) => released.then(() => native()));
  wrap(scope.IDBFactory.prototype, 'open deleteDatabase', (native, args) => {
    if (!held) return native(...args);
    const request = Object.setPrototypeOf(new scope.EventTarget(), scope.IDBOpenDBRequest.prototype);
    /** @type {any} */
    let real = { readyState: 'pending' };
    for (const key of ['result', 'error', 'transaction', 'readyState', 'source']) {
      Object.defineProperty(request, key, { get: () => real[key] });
    }
    for (const type of REQUEST_EVENTS) {
      override(request, { [`on${type}`]: null }).addEventListener(type, (/** @type {Event} */ event) => request[`on${type}`]?.(event));
    }
    void released.then(() => {
      real = native(...args);
      for (const type of REQUEST_EVENTS) {
        real[`on${type}`] = (/** @type {any} */ event) => request.dispatchEvent(new event.constructor(type, event));
      }
    });
    return request;
  });
}
