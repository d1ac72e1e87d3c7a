// Some games name their saves after their address. A version sees the address that it was built for,
// so that mostly needs nothing. It does when one that sees its real folder, as those in format 1 do, is
// handed the root's saves, and when one that saved under its real folder is frozen again.
import { md5 } from '@noble/hashes/legacy.js';
import { bytesToHex, utf8ToBytes } from '@noble/hashes/utils.js';
import { origin } from '../origin.js';
import { readDatabases } from '../saves/contents.js';
import { writeDatabase } from '../saves/database.js';
import { prefixOf } from '../saves/namespace.js';
import { receivedBy } from './received.js';
import { Note } from '../saves/record-format.js';
import { justAbove, outranks } from '../saves/stamps.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/records.js').Records} Records */
/** @typedef {(name: any) => any} Rename */

/**
 * How a folder's URL may stand in a name. Unity takes the MD5 of the URL without its last slash.
 * @param {string} folder
 */
function formsOf(folder) {
  const urls = [origin + folder, origin + folder.slice(0, -1)];
  return [
    ...urls.flatMap((url) => [bytesToHex(md5(utf8ToBytes(url))), btoa(url), encodeURIComponent(url), url]),
    folder,
  ];
}

/** @type {(from: string, to: string) => Rename} */
function renamer(from, to) {
  const [before, after] = [formsOf(from), formsOf(to)];
  return (name) => {
    // The root's address is the start of a version's, and a lone slash may be anything.
    if (typeof name !== 'string' || (to.startsWith(from) && after.some((form) => name.includes(form)))) return name;
    const at = before.findIndex((form) => form !== '/' && name.includes(form));
    return at < 0 ? name : name.replace(before[at], () => after[at]);
  };
}

/**
 * Copies saves to the names that the version now looks for: once, and again after a hand-over.
 * @type {(browser: BrowserStorage, config: Config, records: Records) => Promise<void>}
 */
export async function followAddress(browser, config, records) {
  const { home, built, site } = config;
  const namedFor = built === home ? `${home} ${receivedBy(records).id}` : built;
  if (records.get(Note.namedFor)?.value === namedFor) return;
  const rename = built === home ? renamer(site, home) : renamer(home, built);

  await copyDatabases(browser, config, rename);
  for (const { name, stamp, value } of records.all()) {
    const newName = rename(name);
    const copy = { name: newName, stamp: justAbove(stamp), value };
    if (newName !== name && value !== null && outranks(copy.stamp, records.get(newName)?.stamp)) records.write(copy);
  }
  records.write({ name: Note.namedFor, stamp: records.now(), value: namedFor });
}

/** @type {(browser: BrowserStorage, config: Config, rename: Rename) => Promise<void>} */
async function copyDatabases(browser, config, rename) {
  // What was saved under the real folder is the version's own progress, so it goes over what came from the root.
  const keepsExisting = config.built === config.home;
  const databases = await readDatabases(browser, config);
  for (const { name, contents } of databases) {
    const isNewName = !databases.some((other) => other.name === rename(name));
    const stores = contents.stores.map((store) => {
      /** @param {IDBValidKey} key */
      const moves = (key) =>
        store.keyPath === null && rename(key) !== key && !(keepsExisting && store.keys.includes(rename(key)));
      const isCopied = store.keys.map((key) => isNewName || moves(key));
      const keys = store.keys.filter((_, at) => isCopied[at]).map(rename);
      return { ...store, keys, values: store.values.filter((_, at) => isCopied[at]) };
    });
    if (!stores.some(({ keys }) => keys.length)) continue;
    await writeDatabase(browser.open(prefixOf(config.home) + rename(name), contents.version), { ...contents, stores });
  }
}
