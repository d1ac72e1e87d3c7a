// The browser's own `localStorage` or `sessionStorage`, whatever is patched later.
import { descriptor } from '../patch.js';

/**
 * @typedef {object} Area
 * @property {(key: string) => string | null} get
 * @property {(key: string, value: string) => void} set
 * @property {(key: string) => void} remove
 * @property {() => void} clear
 * @property {() => string[]} keys
 * @property {() => number} size
 * @property {() => number} othersCount Changes only when another window adds a key or removes one.
 */

/** @type {(scope: Scope) => (storage: Storage) => Area} */
export function takeAreas(scope) {
  const { getItem, setItem, removeItem, clear, key } = scope.Storage.prototype;
  const length = /** @type {() => number} */ (descriptor(scope.Storage.prototype, 'length')?.get);
  return (storage) => {
    const size = length.bind(storage);
    const keyAt = key.bind(storage);
    let ownGrowth = 0;
    /** @type {(change: (...args: any[]) => void) => (key?: string, value?: string) => void} */
    const counted = (change) => (key, value) => {
      const before = size();
      change(key, value);
      ownGrowth += size() - before;
    };
    return {
      get: getItem.bind(storage),
      set: counted(setItem.bind(storage)),
      remove: counted(removeItem.bind(storage)),
      clear: counted(clear.bind(storage)),
      keys() {
        const keys = [];
        for (let index = 0, count = size(); index < count; index += 1) keys[index] = `${keyAt(index)}`;
        return keys;
      },
      size,
      othersCount: () => size() - ownGrowth,
    };
  };
}

/**
 * Removes the keys that `isOwn` picks. One real `clear()` is far quicker than a removal for each, and is one event in
 * other windows.
 * @type {(area: Area, isOwn: (key: string) => boolean) => void}
 */
export function clearOwn(area, isOwn) {
  const others = area.keys().filter((key) => !isOwn(key));
  if (others.length === area.size()) return;
  const kept = others.map((key) => ({ key, value: area.get(key) }));
  area.clear();
  for (const { key, value } of kept) if (value !== null) area.set(key, value);
}
