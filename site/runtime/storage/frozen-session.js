// A frozen version's `sessionStorage`. Each key that it has touched is stored under its prefix, as a
// letter and then the value if there is one. Any other has today's value.
import { attempt } from '../patch.js';
import { clearOwn } from '../saves/area.js';
import { BOOKKEEPING, inheritedBy, prefixOf } from '../saves/namespace.js';
import { keyList } from './key-list.js';

const WRITTEN = 'w';
const REMOVED = 'x';
const COPIED = 'c';
/** A longer value that was only read is not copied, since that would halve the room. */
const LONGEST_COPY = 256;

/** @type {(area: import('../saves/area.js').Area, config: Config) => StorageView} */
export function frozenSession(area, { home, inherit }) {
  const prefix = prefixOf(home);
  const mayInherit = inheritedBy(inherit);
  /** Is there once the version has cleared its storage, and so inherits no more. */
  const sealedKey = `${BOOKKEEPING}sealed ${prefix}`;

  /** @type {(key: string) => string | null} */
  function inherited(key) {
    const value = area.get(key);
    return value !== null && mayInherit(key) && !area.get(sealedKey) ? value : null;
  }

  /** @type {(key: string, stored?: string | null) => string | null} */
  function valueOf(key, stored = area.get(prefix + key)) {
    if (stored?.[0] === WRITTEN || stored?.[0] === COPIED) return stored.slice(1);
    return stored === REMOVED ? null : inherited(key);
  }

  /** @param {string} stored */
  const withoutPrefix = (stored) => (stored.startsWith(prefix) ? stored.slice(prefix.length) : stored);
  const list = keyList(area, () => [...new Set(area.keys().map(withoutPrefix))].filter((key) => valueOf(key) !== null));

  return {
    keys: list.all,
    get(key) {
      const stored = area.get(prefix + key);
      const value = valueOf(key, stored);
      if (!stored && value !== null && value.length <= LONGEST_COPY)
        attempt(() => area.set(prefix + key, COPIED + value));
      return value;
    },
    set(key, value) {
      area.set(prefix + key, WRITTEN + value);
      list.update(key, true);
    },
    remove(key) {
      if (inherited(key) === null) area.remove(prefix + key);
      else attempt(() => area.set(prefix + key, REMOVED));
      list.update(key, false);
    },
    clear() {
      clearOwn(area, (stored) => stored.startsWith(prefix));
      attempt(() => area.set(sealedKey, '1'));
      list.forget();
    },
    hear({ key: stored, oldValue, newValue }) {
      list.forget();
      if (stored === null) return { key: null };
      if (!stored.startsWith(prefix) || newValue?.[0] === COPIED) return undefined;
      const key = withoutPrefix(stored);
      return { key, oldValue: valueOf(key, oldValue), newValue: valueOf(key, newValue) };
    },
  };
}
