// Reads and writes a game's part of the origin private file system.
import { realSite } from '../portal.js';
import { FILE_WRITER_FILE } from '../site-files.js';
import { isReserved, prefixOf } from './namespace.js';

/**
 * A folder has no bytes.
 * @typedef {{ path: string[], bytes: ArrayBuffer | null }} SavedFile
 */

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {Pick<Config, 'home' | 'frozen'>} Game */

/** @type {(browser: BrowserStorage, game: Game, create?: boolean) => Promise<any>} */
export async function folderOf(browser, { home, frozen }, create = false) {
  const root = await browser.directory();
  return frozen ? root?.getDirectoryHandle(prefixOf(home), { create }).catch(() => undefined) : root;
}

/**
 * The files and folders at the top of a game's folder.
 * @type {(folder: any) => Promise<any[]>}
 */
export async function topEntries(folder) {
  const entries = [];
  for await (const entry of folder?.values() ?? []) if (!isReserved(entry.name)) entries.push(entry);
  return entries;
}

/**
 * An entry and all that is in it, unread. A folder has no `file`.
 * @type {(entry: any, above?: string[]) => Promise<{ path: string[], file?: File }[]>}
 */
export async function listFiles(entry, above = []) {
  const path = [...above, entry.name];
  if (entry.kind === 'file') return [{ path, file: await entry.getFile() }];
  const found = [[{ path }]];
  for await (const inner of entry.values()) found.push(await listFiles(inner, path));
  return found.flat();
}

/** @type {(entries: any[]) => Promise<SavedFile[]>} */
export async function readFiles(entries) {
  const files = [];
  for (const entry of entries) {
    for (const { path, file } of await listFiles(entry))
      files.push({ path, bytes: (await file?.arrayBuffer()) ?? null });
  }
  return files;
}

/**
 * Removes a file or folder at the top.
 * @type {(browser: BrowserStorage, game: Game, name: string) => Promise<void>}
 */
export const removeEntry = async (browser, game, name) =>
  (await folderOf(browser, game)).removeEntry(name, { recursive: true });

/**
 * A failure leaves no empty file behind. With `keepsOwn`, a file that has bytes already stays as it is.
 * @param {BrowserStorage} browser
 * @param {Game & { site: string }} game
 * @param {SavedFile} file
 * @param {{ keepsOwn: boolean }} options
 */
export async function writeFile(browser, game, { path, bytes }, { keepsOwn }) {
  let folder = await folderOf(browser, game, true);
  if (!folder) throw new Error('this browser cannot store files here');
  for (const name of bytes ? path.slice(0, -1) : path) folder = await folder.getDirectoryHandle(name, { create: true });
  if (!bytes) return;

  const name = path[path.length - 1];
  const handle = await folder.getFileHandle(name, { create: true });
  const hadBytes = (await handle.getFile()).size > 0;
  if (keepsOwn && hadBytes) return;
  try {
    if (handle.createWritable) await writeByStream(handle, bytes);
    else await writeInWorker(realSite(game), game.frozen ? [prefixOf(game.home), ...path] : path, bytes);
  } catch (error) {
    if (!hadBytes) await folder.removeEntry(name);
    throw error;
  }
}

/** @type {(handle: any, bytes: ArrayBuffer) => Promise<void>} */
async function writeByStream(handle, bytes) {
  const stream = await handle.createWritable();
  await stream.write(bytes);
  await stream.close();
}

/**
 * Safari before 26 lets only a worker write a file.
 * @type {(site: string, path: string[], bytes: ArrayBuffer) => Promise<unknown>}
 */
function writeInWorker(site, path, bytes) {
  const worker = new Worker(site + FILE_WRITER_FILE);
  return new Promise((resolve, reject) => {
    worker.onmessage = ({ data: failure }) => {
      if (failure) reject(new DOMException(failure.message, failure.name));
      else resolve(undefined);
    };
    worker.onerror = () => reject(new Error('the script that writes files did not load'));
    worker.postMessage({ path, bytes });
  }).finally(() => worker.terminate());
}
