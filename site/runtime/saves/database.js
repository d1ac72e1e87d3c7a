// Reads an IndexedDB database, whole or record by record, and writes one.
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
 * A database without its records.
 * @typedef {{ version: number, stores: Omit<Store, 'keys' | 'values'>[] }} Shape
 * @typedef {{ store: string, key: IDBValidKey, value: unknown }} DatabaseRecord
 * @typedef {import('idb').IDBPObjectStore<unknown, string[], string>} OpenStore
 */

/**
 * `idb` cannot open a database by itself here, because it would call the `open` that is patched.
 * @type {(opening: IDBOpenDBRequest) => Promise<import('idb').IDBPDatabase>}
 */
export const whenDone = (opening) => /** @type {any} */ (wrap(opening));

/**
 * Fails with an `AbortError` if there is no such database.
 * @type {<T>(opening: IDBOpenDBRequest, read: (stores: OpenStore[]) => Promise<T>)
 *   => Promise<{ version: number, stores: T }>}
 */
async function inOneTransaction(opening, read) {
  opening.onupgradeneeded = () => opening.transaction?.abort();
  const database = await whenDone(opening);
  const names = [...database.objectStoreNames];
  // One transaction for all stores, so that no write falls between them.
  const transaction = names.length ? database.transaction(names) : undefined;
  const reading = read(transaction ? names.map((name) => transaction.objectStore(name)) : []);
  database.close();
  const [stores] = await Promise.all([reading, transaction?.done]);
  return { version: database.version, stores };
}

/** @param {OpenStore} store */
function shapeOf(store) {
  const indexes = [...store.indexNames].map((name) => {
    const { keyPath, unique, multiEntry } = store.index(name);
    return { name, keyPath, unique, multiEntry };
  });
  return { name: store.name, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes };
}

/** @type {(opening: IDBOpenDBRequest) => Promise<Contents>} */
export function readDatabase(opening) {
  /** @param {OpenStore} store */
  async function readStore(store) {
    const [shape, keys, values] = await Promise.all([shapeOf(store), store.getAllKeys(), store.getAll()]);
    return { ...shape, keys, values };
  }
  return inOneTransaction(opening, (stores) => Promise.all(stores.map(readStore)));
}

/**
 * Hands each record to `take`, and waits for the promise if that gives one. `goOn` throws to stop the reading.
 * @param {IDBOpenDBRequest} opening
 * @param {(record: DatabaseRecord) => Promise<unknown> | undefined} take
 * @param {() => void} goOn
 * @returns {Promise<Shape>}
 */
export const streamDatabase = (opening, take, goOn) =>
  inOneTransaction(opening, async (stores) => {
    const shapes = stores.map(shapeOf);
    for (const store of stores) {
      for (let cursor = await store.openCursor(); cursor; cursor = await cursor.continue()) {
        goOn();
        const taking = take({ store: store.name, key: cursor.key, value: cursor.value });
        if (taking) await keepOpen(store, taking, goOn);
      }
    }
    return shapes;
  });

/**
 * A transaction ends as soon as it has no request.
 * @type {(store: OpenStore, waiting: Promise<unknown>, goOn: () => void) => Promise<unknown>}
 */
async function keepOpen(store, waiting, goOn) {
  const state = { isWaiting: true };
  void Promise.allSettled([waiting]).then(() => (state.isWaiting = false));
  while (state.isWaiting) {
    goOn();
    await store.getKey(0);
  }
  return waiting;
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
