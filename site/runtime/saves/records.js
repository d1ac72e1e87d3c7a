// A frozen version's `localStorage` or cookies: in memory for the game, the same in all of its windows, and in the
// vault between visits.
import { attempt } from '../patch.js';
import { readFormatOne } from './format-1.js';
import { journalOf, readJournal, recordOfEntry, removeFromJournal } from './journal.js';
import { outboxOf } from './outbox.js';
import { Note, deleteRecords, fromRow, readRecords, storeRecords, toRow } from './record-format.js';
import { recordTable } from './record-table.js';
import { forgetSpilled, readSpilled } from './spill.js';
import { EARLIEST_OWN, Source, outranks } from './stamps.js';

/** @typedef {import('./record-format.js').SaveRecord} SaveRecord */
/** @typedef {Omit<SaveRecord, 'prefix'>} Change */
/** @typedef {ReturnType<typeof openRecords>} Records */

/**
 * Hears of a record just before it counts. `writer` is whoever made the change, and nobody for one that was only read.
 * @typedef {(record: SaveRecord, writer: unknown) => void} Observer
 */

/** Other tabs hear of each change, except of a value this long that was replaced at once. */
const LONGEST_PASSING_VALUE = 1000;
/** Past this many removed keys, those that hide no key of today's are forgotten. */
const MOST_REMOVED_KEYS = 2000;
const OTHER_WINDOW = 'another window';

/**
 * @param {import('./browser.js').BrowserStorage} browser
 * @param {string} site
 * @param {string} prefix
 */
export function openRecords(browser, site, prefix) {
  const { local, session, vault } = browser;
  const table = recordTable();
  const outbox = outboxOf(browser);
  /** @type {Set<Observer>} */
  const observers = new Set();
  /**
   * Windows that are told of each change at once.
   * @type {Set<(record: SaveRecord) => unknown>}
   */
  const followers = new Set();
  /** @type {SaveRecord[]} */
  let unannounced = [];
  let isPaused = false;
  let clock = EARLIEST_OWN.time;
  /** Keeps two tabs from making the same stamp. */
  const tabsMicroseconds = Math.floor(Math.random() * 1000);
  const isCurrent = (/** @type {SaveRecord} */ record) => table.get(record.name) === record;

  /**
   * Tells whether it was news.
   * @type {(record: SaveRecord, writer?: unknown) => boolean}
   */
  function merge(record, writer) {
    if (!table.isNews(record)) return false;
    for (const observe of observers) observe(record, writer);
    table.put(record);
    if (record.stamp.source === Source.own) clock = Math.max(clock, record.stamp.time);
    if (writer && followers.size) for (const tell of followers) attempt(() => tell(record));
    return true;
  }

  const receive = (/** @type {SaveRecord} */ record) => merge(record, OTHER_WINDOW);
  const tabs = browser.channel(prefix);
  if (tabs) tabs.onmessage = ({ data }) => data.map(fromRow).forEach(receive);

  function flush() {
    const isWorthTelling = (/** @type {SaveRecord} */ record) =>
      isCurrent(record) || (record.value?.length ?? 0) < LONGEST_PASSING_VALUE;
    tabs?.postMessage(unannounced.filter(isWorthTelling).map(toRow));
    unannounced = [];
    outbox.send();
  }

  /** Returns what moves the journals' records on to the vault. */
  function readJournals() {
    const earlier = readFormatOne(local, site, prefix);
    const journaled = [local, session].flatMap((area) => readJournal(area, prefix));
    const all = [...earlier.records, ...journaled];
    for (const record of all) merge(record);
    return async () => {
      if (!all.length) return;
      await storeRecords(vault, all);
      earlier.forget();
      for (const record of journaled) for (const area of [local, session]) removeFromJournal(area, record);
    };
  }

  /** @param {SaveRecord[]} stored */
  async function deleteUseless(stored) {
    const start = table.get(Note.start)?.stamp;
    const cleared = stored.filter(({ name, stamp }) => typeof name === 'string' && !outranks(stamp, start));
    const removed = stored.filter(({ name, value }) => value === null && local.get(`${name}`) === null);
    const useless = removed.length > MOST_REMOVED_KEYS ? [...cleared, ...removed] : cleared;
    if (useless.length) await deleteRecords(vault, useless);
  }

  return {
    get: table.get,
    all: table.all,
    size: table.size,
    observers,
    followers,
    receive,
    readJournals,
    close: () => tabs?.close(),

    /** A stamp above all that this tab knows of. */
    now() {
      clock = Math.max(clock + 1, Date.now() * 1000 + tabsMicroseconds);
      return { source: Source.own, time: clock };
    },

    /** @type {(change: Change, writer?: unknown) => void} */
    write({ name, stamp, value }, writer) {
      const record = { prefix, name, stamp, value };
      if (!merge(record, writer)) return;
      unannounced.push(record);
      if (isPaused) return;
      outbox.add(record);
      if (unannounced.length === 1) queueMicrotask(flush);
    },

    /** Keeps writes in memory, until the function that it returns is called. */
    pause() {
      isPaused = true;
      return () => {
        isPaused = false;
        unannounced.filter(isCurrent).forEach(outbox.add);
        flush();
      };
    },

    /**
     * Stores all of `changes` or none.
     * @param {Change[]} changes
     */
    async commit(changes) {
      const batch = changes.map((change) => ({ prefix, ...change }));
      await storeRecords(vault, batch);
      for (const record of batch) merge(record);
      tabs?.postMessage(batch.map(toRow));
    },

    /** Reads the journals at once, and then the vault. */
    async load() {
      const emptyJournals = readJournals();
      // In this order, so that an entry which another tab moves on meanwhile is found in one of the two.
      const [spilled, stored] = await Promise.all([
        readSpilled(browser, journalOf(prefix)),
        readRecords(vault, prefix),
      ]);
      const late = spilled.map(recordOfEntry);
      for (const record of [...stored, ...late]) merge(record);
      const movingOn = late.length && storeRecords(vault, late, (store) => forgetSpilled(store, spilled));
      // Nothing depends on the tidying, and the next visit does it again.
      void Promise.allSettled([emptyJournals(), movingOn, deleteUseless(stored)]);
    },
  };
}
