// Writes a game's databases and files over those that it has.
import { whenDone, writeDatabase } from './database.js';
import { removeEntry, writeFile } from './files.js';
import { BOOKKEEPING, namespace } from './namespace.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./contents.js').Saves} Saves */

const TRIAL = `${BOOKKEEPING}trial`;

/** @type {(browser: BrowserStorage, name: string, onBlocked?: () => void) => Promise<unknown>} */
const remove = (browser, name, onBlocked) =>
  whenDone(Object.assign(browser.deleteDatabase(name), { onblocked: onBlocked }));

/**
 * A database cannot be swapped in one step, so each is first shown to be sound and to fit.
 * @type {(browser: BrowserStorage, saves: Saves) => Promise<void>}
 */
export async function tryDatabases(browser, { databases }) {
  for (const { contents } of databases) {
    await remove(browser, TRIAL);
    await writeDatabase(browser.open(TRIAL, contents.version), contents).finally(() => remove(browser, TRIAL));
  }
}

/**
 * What is in both `put` and `drop` is put.
 * @type {(browser: BrowserStorage, game: SavingGame, change: { put: Saves, drop: Saves }, onBlocked?: () => void)
 *   => Promise<void>}
 */
export async function replaceStored(browser, game, { put, drop }, onBlocked) {
  const { toStored } = namespace(game);
  for (const { name } of [...drop.databases, ...put.databases]) await remove(browser, toStored(name), onBlocked);
  for (const { name, contents } of put.databases) {
    await writeDatabase(browser.open(toStored(name), contents.version), contents);
  }
  for (const { path } of drop.files) if (path.length === 1) await removeEntry(browser, game, path[0]);
  for (const file of put.files) await writeFile(browser, game, file, { keepsOwn: false });
}
