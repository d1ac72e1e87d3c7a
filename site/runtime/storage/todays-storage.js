// Today's game within a `localStorage` or `sessionStorage` that the whole site shares. Its keys are stored as they are.
import { clearOwn } from '../saves/area.js';
import { namespace } from '../saves/namespace.js';
import { keyList } from './key-list.js';

/**
 * @param {import('../saves/area.js').Area} area
 * @param {string} home
 * @param {(write: () => void) => void} [makeRoom] Runs a write again without the runtime's own keys in the way.
 * @returns {StorageView}
 */
export function todaysStorage(area, home, makeRoom) {
  const { toStored, toOwn, ownNames } = namespace({ home, frozen: false });
  const list = keyList(area, () => ownNames(area.keys()));
  return {
    keys: list.all,
    get: (key) => area.get(toStored(key)),
    set(key, value) {
      try {
        area.set(toStored(key), value);
      } catch (error) {
        if (!makeRoom) throw error;
        makeRoom(() => area.set(toStored(key), value));
      }
      list.update(key, true);
    },
    remove(key) {
      area.remove(toStored(key));
      list.update(key, false);
    },
    clear() {
      clearOwn(area, (key) => toOwn(key) !== undefined);
      list.forget();
    },
    hear(event) {
      const key = event.key === null ? null : toOwn(event.key);
      if (key === undefined) return undefined;
      if (key === null) list.forget();
      else list.update(key, area.get(toStored(key)) !== null);
      return { key };
    },
  };
}
