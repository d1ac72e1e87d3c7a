// The runtime's own database, which has room that `localStorage` lacks. Its keys are permanent:
//
//   ['record', prefix, name, stamp]   a frozen version's `localStorage` and cookies; see records.js
//   ['record', …, stamp, offset]      the next piece of a long value
//   ['root', site]                    which build wrote the root's saves, and the list of snapshots
//   ['snapshot', site, id]            the root's saves as one build left them
//   ['undo', site]                    what the gallery's last change replaced
//
// It uses no library, because it is part of the script in today's page and must start a transaction at once.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';

const NAME = `${BOOKKEEPING}vault`;
const STORE = 'saves';

/**
 * Runs `use` in one transaction, at once if the database is open, and gives its result when all is stored.
 * @typedef {<T>(mode: IDBTransactionMode, use: (store: IDBObjectStore) => T) => Promise<T | undefined>} Vault
 */

/** @type {(open: IDBFactory['open']) => Vault} */
export function vaultOf(open) {
  /** @type {IDBDatabase | undefined} */
  let database;
  /** @type {Promise<IDBDatabase> | undefined} */
  let opening;

  /** @type {() => Promise<IDBDatabase>} */
  const connect = () =>
    new Promise((resolve, reject) => {
      const request = open(NAME, 1);
      request.onupgradeneeded = () => request.result.createObjectStore(STORE);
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
