// Reads a whole IndexedDB database, and writes one.
import { wrap } from 'idb';

/** @typedef {Pick<IDBIndex, 'name' | 'keyPath' | 'unique' | 'multiEntry'>} Index */
/** @typedef {{ version: number, stores: Store[] }} Contents */

/**
 * @typedef {object} Store
 * @property {string} name
 * @property {IDBObjectStore['keyPath']} keyPath
 * @property {boolean} autoIncrement
 * @property {Index[]} indexes
 * @property {IDBValidKey[]} keys
 * @property {unknown[]} values
 */

/**
 * `idb` cannot open a database by itself here, because it would call the `open` that is patched.
 * @type {(opening: IDBOpenDBRequest) => Promise<import('idb').IDBPDatabase>}
 */
export const whenDone = (opening) => /** @type {any} */ (wrap(opening));

/**
 * Fails with an `AbortError` if there is no such database.
 * @type {(opening: IDBOpenDBRequest) => Promise<Contents>}
 */
export async function readDatabase(opening) {
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await whenDone(opening);
  const names = [...database.objectStoreNames];
  // One transaction for all stores, so that no write falls between them.
  const transaction = names.length ? database.transaction(names) : undefined;
  const stores = transaction ? names.map((name) => readStore(transaction.objectStore(name))) : [];
  database.close();
  const [read] = await Promise.all([Promise.all(stores), transaction?.done]);
  return { version: database.version, stores: read };
}

/** @type {(store: import('idb').IDBPObjectStore<unknown, string[], string>) => Promise<Store>} */
async function readStore(store) {
  const indexes = [...store.indexNames].map((name) => {
    const { keyPath, unique, multiEntry } = store.index(name);
    return { name, keyPath, unique, multiEntry };
  });
  const [keys, values] = await Promise.all([store.getAllKeys(), store.getAll()]);
  return { name: store.name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, keys, values };
}

/** @type {(database: IDBDatabase, from: Store) => void} */
function createStore(database, { name, keyPath, autoIncrement, indexes }) {
  const store = database.createObjectStore(name, { keyPath, autoIncrement });
  for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
}

/**
 * Puts the records into a database in one transaction: all or none. Makes the database if there is none.
 * @type {(opening: IDBOpenDBRequest, contents: Contents) => Promise<void>}
 */
export async function writeDatabase(opening, { stores }) {
  let isNew = false;
  /** @type {unknown} */
  let failure;
  /** @param {IDBTransaction} transaction */
  function fill(transaction) {
    try {
      for (const from of stores) {
        if (isNew) createStore(transaction.db, from);
        const store = transaction.objectStore(from.name);
        from.values.forEach((value, at) => store.put(value, from.keyPath === null ? from.keys[at] : undefined));
      }
    } catch (error) {
      failure = error;
      transaction.abort();
    }
  }
  /** @type {(error: unknown) => Promise<never>} */
  const withCause = (error) => Promise.reject(failure ?? error);

  opening.onupgradeneeded = () => {
    isNew = true;
    fill(/** @type {IDBTransaction} */ (opening.transaction));
  };
  const database = await whenDone(opening).catch(withCause);
  try {
    if (isNew || !stores.length) return;
    const transaction = opening.result.transaction([...database.objectStoreNames], 'readwrite');
    fill(transaction);
    await wrap(transaction).done.catch(withCause);
  } finally {
    database.close();
  }
}
