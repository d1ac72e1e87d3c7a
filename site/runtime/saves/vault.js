// The runtime's own database, which has room that `localStorage` lacks. Its keys are permanent:
//
//   ['record', prefix, name, stamp]   a frozen version's `localStorage` and cookies; see records.js
//   ['record', …, stamp, offset]      the next piece of a long value
//   ['spilled', key, …]               a key of the runtime's that had to leave `localStorage`; see spill.js
//   ['ledger', site]                  the list of backups; see backups/ledger.js
//   ['piece', site, id]               some of the saves of one backup or more
//   ['unprepared', site, build, …]    the keys from before a build that ran with no backup; see writer.js
//   ['root', site], ['snapshot', site, id] and ['undo', site]   the backups of format 2
//
// It uses no library, because it must start a transaction at once.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';

const NAME = `${BOOKKEEPING}vault`;
const STORE = 'saves';

/**
 * Runs `use` in one transaction, at once if the database is open, and gives its result when all is stored.
 * @typedef {<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => T) => Promise<T | undefined>} Vault
 */

/** @param {IDBFactory['open']} open */
function openVault(open) {
  const request = open(NAME, 1);
  request.onupgradeneeded = () => request.result.createObjectStore(STORE);
  return request;
}

/**
 * All that the small script in today's page does with the vault.
 * @type {(open: IDBFactory['open'], write: (store: IDBObjectStore) => void, onFailure?: () => void) => void}
 */
export function writeOnce(open, write, onFailure = () => {}) {
  const request = openVault(open);
  request.onerror = onFailure;
  request.onsuccess = () => {
    const transaction = request.result.transaction(STORE, 'readwrite');
    transaction.onabort = onFailure;
    write(transaction.objectStore(STORE));
    // With no answer to wait for, the browser finishes this even if the tab closes.
    transaction.commit();
    request.result.close();
  };
}

/** @type {(open: IDBFactory['open']) => Vault} */
export function vaultOf(open) {
  /** @type {IDBDatabase | undefined} */
  let database;
  /** @type {Promise<IDBDatabase> | undefined} */
  let opening;

  /** @type {() => Promise<IDBDatabase>} */
  const connect = () =>
    new Promise((resolve, reject) => {
      const request = openVault(open);
      request.onerror = () => reject(request.error);
      request.onsuccess = () => {
        const opened = request.result;
        opened.onversionchange = opened.onclose = () => {
          opened.close();
          database = undefined;
        };
        resolve((database = opened));
      };
    });

  return async (mode, use) => {
    const opened = database ?? (await (opening ??= connect().finally(() => (opening = undefined))));
    const transaction = opened.transaction(STORE, mode);
    const result = use(transaction.objectStore(STORE));
    await completion(transaction);
    return result;
  };
}

/**
 * A vault whose reads give nothing while there is no database, since making one would slow a first visit.
 * @type {(vault: Vault, listDatabases: () => Promise<string[]>) => Vault}
 */
export function createdOnWrite(vault, listDatabases) {
  let exists = false;
  return async (mode, use) => {
    if (!exists && (mode === 'readwrite' || (await listDatabases()).includes(NAME))) exists = true;
    return exists ? vault(mode, use) : undefined;
  };
}

/** @param {IDBTransaction} transaction */
function completion(transaction) {
  // WebKit keeps a page that is left, and its unfinished transaction would hold up every other page for good.
  const giveUp = () => attempt(() => transaction.abort());
  addEventListener('pagehide', giveUp);
  return new Promise((resolve, reject) => {
    transaction.oncomplete = resolve;
    transaction.onabort = () => reject(transaction.error);
  }).finally(() => removeEventListener('pagehide', giveUp));
}

/** @type {(vault: Vault, key: IDBValidKey) => Promise<any>} */
export const fetchFrom = async (vault, key) => (await vault('readonly', (store) => store.get(key)))?.result;
