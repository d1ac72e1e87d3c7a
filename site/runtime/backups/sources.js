// A game's saves as parts that can each be read a little at a time, without their credentials.
import { databaseNames, unlessMissing } from '../saves/contents.js';
import { streamDatabase } from '../saves/database.js';
import { folderOf, listFiles, topEntries } from '../saves/files.js';
import { namespace } from '../saves/namespace.js';

/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {import('../saves/credentials.js').CredentialRules} CredentialRules */
/** @typedef {import('../saves/database.js').Shape} Shape */

/**
 * `read` hands each entry to `take` and waits for what that gives. `goOn` throws when the reading must stop.
 * @typedef {(entry: unknown) => Promise<unknown> | undefined} Take
 * @typedef {(take: Take, goOn: () => void) => Promise<Shape | undefined>} Read
 */

/**
 * `early` gives the one to use instead, if it was begun before; see head-start.js.
 * @typedef {import('./ledger.js').PartName & { read: Read, isInMemory?: boolean, early?: Promise<Source> }} Source
 */

/** A file's entries are slices of this size, each with the whole path. */
const SLICE_BYTES = 2 ** 20;

/** @type {(part: import('./ledger.js').PartName, entries: unknown[], shape?: Shape) => Source} */
export const inMemory = (part, entries, shape) => ({
  ...part,
  isInMemory: true,
  async read(take) {
    for (const entry of entries) await take(entry);
    return shape;
  },
});

/**
 * For saves that have been read, and have no credentials.
 * @type {(saves: Saves) => Source[]}
 */
export function sourcesOf({ items, cookies, databases, files }) {
  const sortedItems = items.slice().sort((one, other) => (one.key < other.key ? -1 : 1));
  const filesIn = (/** @type {string} */ name) => files.filter(({ path }) => path[0] === name);
  return [
    ...(items.length ? [inMemory({ kind: 'keys', name: '' }, sortedItems)] : []),
    ...(cookies.length ? [inMemory({ kind: 'cookies', name: '' }, cookies)] : []),
    ...databases.map(({ name, contents: { version, stores } }) => {
      const records = stores.flatMap((it) => it.keys.map((key, at) => ({ store: it.name, key, value: it.values[at] })));
      const shapes = stores.map(({ keys: _keys, values: _values, ...shape }) => shape);
      return inMemory({ kind: 'database', name }, records, { version, stores: shapes });
    }),
    ...[...new Set(files.map(({ path }) => path[0]))].map((name) => inMemory({ kind: 'file', name }, filesIn(name))),
  ];
}

/** @type {(entry: any) => Read} */
const fileReader = (entry) => async (take, goOn) => {
  for (const { path, file } of await listFiles(entry)) {
    if (!file?.size) await take({ path, bytes: file ? new ArrayBuffer(0) : null });
    for (let at = 0; file && at < file.size; at += SLICE_BYTES) {
      goOn();
      await take({ path, bytes: await file.slice(at, at + SLICE_BYTES).arrayBuffer() });
    }
  }
  return undefined;
};

/**
 * The game's databases and files, as they are in the browser.
 * @type {(browser: import('../saves/browser.js').BrowserStorage, game: SavingGame, rules: CredentialRules)
 *   => Promise<Source[]>}
 */
export async function storedSources(browser, game, { savedPart, isListed }) {
  const [names, entries] = await Promise.all([databaseNames(browser, game), folderOf(browser, game).then(topEntries)]);
  const { toStored } = namespace(game);
  /** @type {(name: string) => Read} */
  const databaseReader = (name) => (take, goOn) => {
    /** @param {import('../saves/database.js').DatabaseRecord} record */
    function takeSaved(record) {
      const saved = savedPart(record);
      return saved && take(saved);
    }
    return streamDatabase(browser.open(toStored(name)), takeSaved, goOn).catch(unlessMissing);
  };
  /** @type {Source[]} */
  const databases = names.map((name) => ({ kind: 'database', name, read: databaseReader(name) }));
  /** @type {Source[]} */
  const files = entries.map((entry) => ({ kind: 'file', name: entry.name, read: fileReader(entry) }));
  return [...databases, ...files].filter(({ name }) => !isListed(name));
}
