// The browser's own storage, which no patch reaches. The logic of saves uses nothing else, so tests run it in Node.js.
import { attempt, bound, descriptor } from '../patch.js';
import { takeAreas } from './area.js';
import { BOOKKEEPING, isReserved } from './namespace.js';
import { evictCachedPagesWhileOpening, openChannel } from './opening.js';
import { createdOnWrite, vaultOf } from './vault.js';

/**
 * What today's page takes. Throws where storage is blocked.
 * @param {Scope} scope
 */
export function takeBasicStorage(scope) {
  const areaOf = takeAreas(scope);
  return {
    local: areaOf(scope.localStorage),
    session: areaOf(scope.sessionStorage),
    /** @type {IDBFactory['open']} */
    open: bound(scope.indexedDB, 'open'),
  };
}

/**
 * Enough to keep backups. `locks` must be the browser's own.
 * @type {(basics: BasicStorage, locks: LockManager | undefined) => BasicStorage & { vault: import('./vault.js').Vault,
 *   withLock: <T>(name: string, action: () => Promise<T>) => Promise<T> }}
 */
export function withVault(basics, locks) {
  /** @type {IDBFactory['open']} */
  const open = (...args) => evictCachedPagesWhileOpening(basics.open(...args));
  const requestLock = bound(locks, 'request');
  return {
    ...basics,
    open,
    vault: vaultOf(open),
    withLock: (name, action) => (requestLock ? requestLock(BOOKKEEPING + name, action) : action()),
  };
}

/**
 * Throws where storage is blocked.
 * @param {Scope} scope
 */
export function takeStorage(scope) {
  const { document, indexedDB, navigator } = scope;
  const basics = withVault(takeBasicStorage(scope), navigator.locks);
  /** @type {IDBFactory['databases'] | undefined} */
  const listDatabases = bound(indexedDB, 'databases');
  const getDirectory = bound(navigator.storage, 'getDirectory');
  const estimate = bound(navigator.storage, 'estimate');
  const cookie = descriptor(document, 'cookie');
  const listCookies = bound(scope.cookieStore, 'getAll');
  const databases = listDatabases && (async () => (await listDatabases()).map(({ name }) => `${name}`));
  // Asking whether there is a vault takes time too, and a player who has been here has one.
  const hasBeenHere = basics.local.size() > 0 || !!navigator.serviceWorker?.controller;
  return {
    ...basics,
    hasBeenHere,
    /**
     * Whether `error` says that IndexedDB is off altogether, as in the private windows of Firefox before 115.
     * @param {any} error
     */
    hasNoDatabases: (error) =>
      !indexedDB || error?.name === 'SecurityError' || /not allow mutations/.test(error?.message),
    hasGameKeys: () => basics.local.keys().some((key) => !isReserved(key)),
    vault: databases && !hasBeenHere ? createdOnWrite(basics.vault, databases) : basics.vault,
    /** @type {IDBFactory['deleteDatabase']} */
    deleteDatabase: bound(indexedDB, 'deleteDatabase'),
    /** Firefox before 126 has no list. */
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
    /**
     * Only Chromium tells a cookie's path and expiry.
     * @type {() => Promise<{ name: string, value: string, path?: string, expires?: number | null }[]>}
     */
    cookieDetails: async () => (await listCookies?.().catch(() => undefined)) ?? [],
    /** @type {(text: string) => void} */
    setCookie: (text) => cookie?.set?.call(document, text),
    channel: openChannel,
  };
}

/** @typedef {ReturnType<typeof takeBasicStorage>} BasicStorage */
/** @typedef {ReturnType<typeof takeStorage>} BrowserStorage */
