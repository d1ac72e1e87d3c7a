// A frozen version's `localStorage`. A key has today's value until the version has a record of it.
import { credentialRules } from '../saves/credentials.js';
import { inheritedBy } from '../saves/namespace.js';
import { Note } from '../saves/record-format.js';
import { sizeOf } from '../saves/record-table.js';
import { EARLIEST_OWN, Source, outranks } from '../saves/stamps.js';
import { keyList } from './key-list.js';

/** What Chromium allows an origin, in characters of keys and values. Other browsers allow no more. */
const QUOTA = 5 * 2 ** 20;

/**
 * `peek` reads a key without making it the version's own.
 * @param {import('../saves/records.js').Records} records
 * @param {import('../saves/area.js').Area} todays
 * @param {SavingGame & { built?: string }} config
 * @param {(change: StorageChange) => void} [announce] Is told of the changes that the version's other windows make.
 * @returns {StorageView & { peek: (key: string) => string | null }}
 */
export function frozenStorage(records, todays, config, announce) {
  const { inherit = [], home, site, built } = config;
  const mayInherit = inheritedBy(inherit);
  const { savedPart } = credentialRules(config);
  /** @param {{ key: string, value: string }} item */
  const hasCredential = (item) => savedPart(item) !== item;
  /** @type {(key: string) => string | null} */
  function inherited(key) {
    const value = records.get(Note.start) ? null : todays.get(key);
    return value !== null && mayInherit(key) ? value : null;
  }

  /** @type {(key: string) => string | null} */
  function peek(key) {
    const record = records.get(key);
    return record ? record.value : inherited(key);
  }

  const list = keyList(todays, () => {
    const own = records.all().flatMap(({ name, value }) => (typeof name === 'string' && value !== null ? [name] : []));
    const todaysKeys = records.get(Note.start) ? [] : todays.keys();
    return own.concat(todaysKeys.filter((key) => !records.get(key) && mayInherit(key)));
  });

  /** @type {(key: string) => string | null} */
  function get(key) {
    const record = records.get(key);
    if (record) return record.value;
    // A version that sees its real folder may put that in a key, where it once put the root's.
    const value = inherited(key) ?? (built === home ? peek(key.replace(home, site)) : null);
    // A key that is missing leaves no record, and is inherited when it comes. Nor does a credential, so that it
    // goes when the player signs out of today's game.
    if (value !== null && !records.get(Note.start) && mayInherit(key) && !hasCredential({ key, value })) {
      records.write({ name: key, stamp: { source: Source.inherited, time: Date.now() }, value }, view);
    }
    return value;
  }

  records.observers.add(({ name, stamp, value }, writer) => {
    const isOthersWrite = writer && writer !== view && outranks(stamp, EARLIEST_OWN);
    if (typeof name === 'string') {
      if (isOthersWrite) announce?.({ key: name, oldValue: peek(name), newValue: value });
      list.update(name, value !== null);
    } else if (name === Note.start) {
      if (isOthersWrite && list.all().length) announce?.({ key: null, oldValue: null, newValue: null });
      list.forget();
    }
  });

  /** @type {ReturnType<typeof frozenStorage>} */
  const view = {
    get,
    peek,
    keys: list.all,
    set(key, value) {
      // Saving what was just loaded is no progress, and must not stand in the way of a hand-over.
      if (get(key) === value) return;
      const growth = key.length + value.length - sizeOf(records.get(key));
      if (growth > 0 && records.size() + growth > QUOTA) {
        throw new DOMException(`Setting the value of '${key}' exceeded the quota.`, 'QuotaExceededError');
      }
      records.write({ name: key, stamp: records.now(), value }, view);
    },
    remove(key) {
      if (get(key) !== null) records.write({ name: key, stamp: records.now(), value: null }, view);
    },
    clear: () => records.write({ name: Note.start, stamp: records.now(), value: '' }, view),
    hear({ key }) {
      if (key === null) list.forget();
      else list.update(key, peek(key) !== null);
      return undefined;
    },
  };
  return view;
}
