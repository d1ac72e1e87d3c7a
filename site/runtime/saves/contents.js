// All of one game's saves as one value.
import { readDatabase } from './database.js';
import { folderOf, readFiles, topEntries } from './files.js';
import { namespace } from './namespace.js';
import { openedDatabases } from './used-names.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./database.js').Contents} Contents */
/** @typedef {Pick<Config, 'home' | 'frozen'>} Game */
/** @typedef {(name: import('./used-names.js').SaveName) => boolean} IsWanted */

/**
 * @typedef {object} Saves
 * @property {{ key: string, value: string }[]} items Those of `localStorage`.
 * @property {{ name: string, contents: Contents }[]} databases
 * @property {import('./files.js').SavedFile[]} files
 * @property {SavedCookie[]} cookies
 */

/**
 * Its `path` and `expires` are there where the browser tells them.
 * @typedef {Pick<Cookie, 'name' | 'value'> & Partial<Cookie>} SavedCookie
 * @typedef {import('./cookie-jar.js').Cookie} Cookie
 */

/**
 * The permanent form that saves have in a save file, and had in the vault in format 2.
 * @typedef {object} StoredSaves
 * @property {[key: string, value: string][]} items
 * @property {[name: string, contents: Contents][]} databases
 * @property {[path: string[], bytes: ArrayBuffer | null][]} files
 */

/** Databases in which engines and libraries keep what they have downloaded. */
const DOWNLOAD_CACHE = /^(UnityCache|CachedXMLHttpRequest|EM_PRELOAD_CACHE|babylonjs|workbox-.*)$/;

/** @type {Saves} */
export const NOTHING = { items: [], databases: [], files: [], cookies: [] };

/** @type {(saves: Saves) => StoredSaves} */
export const toStoredSaves = ({ items, databases, files }) => ({
  items: items.map(({ key, value }) => [key, value]),
  databases: databases.map(({ name, contents }) => [name, contents]),
  files: files.map(({ path, bytes }) => [path, bytes]),
});

/** @type {(stored: StoredSaves) => Saves} */
export const fromStoredSaves = ({ items, databases, files }) => ({
  items: items.map(([key, value]) => ({ key, value })),
  databases: databases.map(([name, contents]) => ({ name, contents })),
  files: files.map(([path, bytes]) => ({ path, bytes })),
  cookies: [],
});

/** @type {(browser: BrowserStorage, game: Game) => Promise<string[]>} */
export async function databaseNames(browser, game) {
  const listed = await browser.databases?.();
  const names = listed ? namespace(game).ownNames(listed) : await openedDatabases(browser, game.home);
  return names.filter((name) => !DOWNLOAD_CACHE.test(name));
}

/**
 * For a database that has been deleted since it was listed.
 * @param {Error} error
 */
export const unlessMissing = (error) => (error?.name === 'AbortError' ? undefined : Promise.reject(error));

/** @type {(browser: BrowserStorage, game: Game, isWanted?: IsWanted) => Promise<Saves['databases']>} */
export async function readDatabases(browser, game, isWanted = () => true) {
  const { toStored } = namespace(game);
  const databases = [];
  for (const name of (await databaseNames(browser, game)).filter((name) => isWanted(`database ${name}`))) {
    const contents = await readDatabase(browser.open(toStored(name))).catch(unlessMissing);
    if (contents) databases.push({ name, contents });
  }
  return databases;
}

/**
 * Adds the game's databases and files to its keys and cookies. Fails if one that is wanted cannot be read.
 * @type {(browser: BrowserStorage, game: Game, held: Saves, isWanted?: IsWanted) => Promise<Saves>}
 */
export async function readSaves(browser, game, held, isWanted = () => true) {
  const entries = (await topEntries(await folderOf(browser, game))).filter(({ name }) => isWanted(`file ${name}`));
  const [databases, files] = await Promise.all([readDatabases(browser, game, isWanted), readFiles(entries)]);
  return { ...only(held, isWanted), databases, files };
}

/** @type {(saves: Saves) => import('./used-names.js').SaveName[]} */
export const namesOf = ({ items, databases, files }) => [
  ...items.map(({ key }) => `key ${key}`),
  ...databases.map(({ name }) => `database ${name}`),
  ...new Set(files.map(({ path }) => `file ${path[0]}`)),
];

/** @type {(saves: Saves, isWanted: IsWanted) => Saves} */
export const only = ({ items, databases, files, cookies }, isWanted) => ({
  items: items.filter(({ key }) => isWanted(`key ${key}`)),
  databases: databases.filter(({ name }) => isWanted(`database ${name}`)),
  files: files.filter(({ path }) => isWanted(`file ${path[0]}`)),
  cookies,
});

/** @type {(saves: Saves, rules: import('./credentials.js').CredentialRules) => Saves} */
export function withoutCredentials({ items, databases, files, cookies }, { savedPart, isListed, isSavedCookie }) {
  /** @param {import('./database.js').Store} store */
  function cleanStore(store) {
    const records = store.keys.flatMap((key, at) => savedPart({ key, value: store.values[at] }) ?? []);
    return { ...store, keys: records.map(({ key }) => key), values: records.map(({ value }) => value) };
  }
  return {
    items: items.flatMap((item) => savedPart(item) ?? []),
    databases: databases
      .filter(({ name }) => !isListed(name))
      .map(({ name, contents }) => ({ name, contents: { ...contents, stores: contents.stores.map(cleanStore) } })),
    files: files.filter(({ path }) => !isListed(path[0])),
    cookies: cookies.filter(isSavedCookie),
  };
}

/**
 * Whether a database has no more in it than opening a game leaves: nothing, or the folders of Emscripten's file system.
 * @param {Contents} contents
 */
export const isBlank = ({ stores }) =>
  stores.every(({ name, values }) =>
    values.every((/** @type {any} */ value) => name === 'FILE_DATA' && !value?.contents),
  );

/** @param {Saves} saves */
export const hasSaves = ({ items, databases, files }) =>
  items.length > 0 ||
  databases.some(({ contents }) => !isBlank(contents)) ||
  files.some(({ bytes }) => bytes?.byteLength);
