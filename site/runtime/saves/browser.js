// The browser's own storage, which no patch reaches. The logic of saves uses nothing else, so tests run it in Node.js.
import { attempt, bound, descriptor } from '../patch.js';
import { takeAreas } from './area.js';
import { BOOKKEEPING, DATABASE_NAMES } from './namespace.js';
import { evictCachedPagesWhileOpening, openChannel } from './opening.js';
import { createdOnWrite, vaultOf } from './vault.js';

/**
 * What a write to `localStorage` may need. Throws where storage is blocked.
 * @param {Scope} scope
 */
export function takeBasicStorage(scope) {
  const openNatively = bound(scope.indexedDB, 'open');
  /** @type {IDBFactory['open']} */
  const open = (...args) => evictCachedPagesWhileOpening(openNatively(...args));
  return { local: takeAreas(scope)(scope.localStorage), open, vault: vaultOf(open) };
}

/**
 * Throws where storage is blocked.
 * @param {Scope} scope
 */
export function takeStorage(scope) {
  const { document, indexedDB, navigator } = scope;
  const basics = takeBasicStorage(scope);
  /** @type {IDBFactory['databases'] | undefined} */
  const listDatabases = bound(indexedDB, 'databases');
  const getDirectory = bound(navigator.storage, 'getDirectory');
  const estimate = bound(navigator.storage, 'estimate');
  const requestLock = bound(navigator.locks, 'request');
  const cookie = descriptor(document, 'cookie');
  /** @type {() => Promise<string[]>} */
  async function databases() {
    if (!listDatabases) return JSON.parse(basics.local.get(DATABASE_NAMES) ?? '[]');
    return (await listDatabases()).map(({ name }) => `${name}`);
  }
  // Asking whether there is a vault takes time too, and a player who has been here has one.
  const hasBeenHere = basics.local.size() > 0 || !!navigator.serviceWorker?.controller;
  return {
    ...basics,
    hasBeenHere,
    vault: listDatabases && !hasBeenHere ? createdOnWrite(basics.vault, databases) : basics.vault,
    session: takeAreas(scope)(scope.sessionStorage),
    /** @type {IDBFactory['deleteDatabase']} */
    deleteDatabase: bound(indexedDB, 'deleteDatabase'),
    databases,
    /**
     * The root of the private files. A private window, or a page without HTTPS, has none.
     * @type {() => Promise<any>}
     */
    directory: async () => getDirectory?.().catch(() => undefined),
    /** @type {() => Promise<StorageEstimate | undefined>} */
    estimate: async () => estimate?.().catch(() => undefined),
    /** @type {() => string[]} */
    cookies: () => `${attempt(() => cookie?.get?.call(document)) ?? ''}`.split('; ').filter(Boolean),
    /** @type {(text: string) => void} */
    setCookie: (text) => cookie?.set?.call(document, text),
    channel: openChannel,
    /** @type {<T>(name: string, action: () => Promise<T>) => Promise<T>} */
    withLock: (name, action) => (requestLock ? requestLock(BOOKKEEPING + name, action) : action()),
  };
}

/** @typedef {ReturnType<typeof takeBasicStorage>} BasicStorage */
/** @typedef {ReturnType<typeof takeStorage>} BrowserStorage */
