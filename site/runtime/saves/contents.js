// All of one game's saves as one value.
import { readDatabase } from './database.js';
import { folderOf, readFiles } from './files.js';
import { namespace } from './namespace.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./database.js').Contents} Contents */
/** @typedef {Pick<Config, 'home' | 'frozen'>} Game */
/** @typedef {(error: unknown) => void} OnFailure */

/**
 * @typedef {object} Saves
 * @property {{ key: string, value: string }[]} items Those of `localStorage`.
 * @property {{ name: string, contents: Contents }[]} databases
 * @property {import('./files.js').SavedFile[]} files
 */

/**
 * The permanent form that saves have in the vault and in a save file.
 * @typedef {object} StoredSaves
 * @property {[key: string, value: string][]} items
 * @property {[name: string, contents: Contents][]} databases
 * @property {[path: string[], bytes: ArrayBuffer | null][]} files
 */

/** Databases in which engines and libraries keep what they have downloaded. */
const DOWNLOAD_CACHE = /^(UnityCache|CachedXMLHttpRequest|EM_PRELOAD_CACHE|babylonjs|workbox-.*)$/;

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
});

/** @type {(browser: BrowserStorage, game: Game, onFailure: OnFailure) => Promise<Saves['databases']>} */
export async function readDatabases(browser, game, onFailure) {
  const { ownNames, toStored } = namespace(game);
  const names = ownNames((await browser.databases().catch(onFailure)) ?? []);
  const databases = [];
  for (const name of names.filter((name) => !DOWNLOAD_CACHE.test(name))) {
    const contents = await readDatabase(browser.open(toStored(name))).catch(onFailure);
    if (contents) databases.push({ name, contents });
  }
  return databases;
}

/**
 * Adds the game's databases and files to `items`. What cannot be read is left out, and `onFailure` hears of it.
 * @type {(browser: BrowserStorage, game: Game, items: Saves['items'], onFailure: OnFailure) => Promise<Saves>}
 */
export async function readSaves(browser, game, items, onFailure) {
  const readingFiles = folderOf(browser, game).then((folder) => readFiles(folder, onFailure));
  const [databases, files] = await Promise.all([readDatabases(browser, game, onFailure), readingFiles]);
  return { items, databases, files };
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
