// Keeps what one build has stored in a database of its own, so that another build can start from any part of it.
import { view } from './natives.js';

const STASH = 'perennial_-__check';

/**
 * @typedef {{ name: string, keyPath: string | string[], unique: boolean, multiEntry: boolean }} Index
 * @typedef {{ name: string, keyPath: any, autoIncrement: boolean, indexes: Index[], keys: IDBValidKey[], values: unknown[] }} Store
 * @typedef {{ kind: 'key' | 'cookie', name: string, value: string }} Text
 * @typedef {{ kind: 'database', name: string, version: number, stores: Store[] }} Database
 * @typedef {Text | Database} Save
 */

/** @type {<T>(request: IDBRequest<T>) => Promise<T>} */
const resultOf = (request) =>
  new Promise((resolve, reject) => Object.assign(request, { onsuccess: () => resolve(request.result), onerror: () => reject(request.error) }));

/** As a finding names it. @param {Save} save */
const labelOf = ({ kind, name }) => `the ${kind} ${JSON.stringify(name)}`;

/** @type {(name: string) => Promise<Database>} */
async function readDatabase(name) {
  const database = await resultOf(indexedDB.open(name));
  const stores = [];
  for (const storeName of Array.from(database.objectStoreNames)) {
    const store = database.transaction(storeName).objectStore(storeName);
    const indexes = Array.from(store.indexNames, (it) => store.index(it)).map(({ name, keyPath, unique, multiEntry }) => ({ name, keyPath, unique, multiEntry }));
    const [keys, values] = await Promise.all([resultOf(store.getAllKeys()), resultOf(store.getAll())]);
    stores.push({ name: storeName, keyPath: store.keyPath, autoIncrement: store.autoIncrement, indexes, keys, values });
  }
  database.close();
  return { kind: 'database', name, version: database.version, stores };
}

/** @param {Pick<Database, 'name' | 'version' | 'stores'>} database */
async function writeDatabase({ name, version, stores }) {
  const request = indexedDB.open(name, version);
  request.onupgradeneeded = () => {
    for (const { name, keyPath, autoIncrement, indexes, keys, values } of stores) {
      const store = request.result.createObjectStore(name, { keyPath, autoIncrement });
      for (const index of indexes) store.createIndex(index.name, index.keyPath, index);
      values.forEach((value, at) => store.put(value, keyPath === null ? keys[at] : undefined));
    }
  };
  (await resultOf(request)).close();
}

/** @type {() => Promise<Save[]>} */
async function readSaves() {
  const keys = Object.entries(view.localStorage).map(([name, value]) => ({ kind: 'key', name, value }));
  const cookies = document.cookie.split('; ').filter(Boolean).map((value) => ({ kind: 'cookie', name: value.split('=')[0], value }));
  const names = (await indexedDB.databases()).map(({ name = '' }) => name).filter((name) => name !== STASH);
  return /** @type {Save[]} */ ([...keys, ...cookies, ...(await Promise.all(names.map(readDatabase)))]);
}

/** By label, a text's value, or how many records a database has. */
export async function listSaves() {
  const countOf = (/** @type {Database} */ { stores }) => stores.reduce((sum, { keys }) => sum + keys.length, 0);
  const describe = (/** @type {Save} */ save) => (save.kind === 'database' ? `${countOf(save) || ''}` : save.value.toWellFormed());
  return Object.fromEntries((await readSaves()).map((save) => [labelOf(save), describe(save)]));
}

export async function stashSaves() {
  const values = await readSaves();
  const store = { name: 'saves', keyPath: null, autoIncrement: false, indexes: [], keys: values.map(labelOf), values };
  await writeDatabase({ name: STASH, version: 1, stores: [store] });
  return listSaves();
}

/** Leaves in the profile only the stashed saves that `labels` names. @param {string[]} labels */
export async function restoreSaves(labels) {
  view.localStorage.clear();
  view.sessionStorage.clear();
  for (const { kind, name } of await readSaves()) {
    if (kind === 'cookie') document.cookie = `${name}=; path=/; max-age=0`;
    else await resultOf(indexedDB.deleteDatabase(name));
  }
  const stashed = /** @type {Save[]} */ ((await readDatabase(STASH)).stores[0].values);
  for (const save of stashed.filter((save) => labels.includes(labelOf(save)))) {
    if (save.kind === 'database') await writeDatabase(save);
    else if (save.kind === 'key') view.localStorage.setItem(save.name, save.value);
    else document.cookie = `${save.value}; path=/`;
  }
  return true;
}
