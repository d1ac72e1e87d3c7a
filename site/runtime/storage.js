// Gives a game its shelves in place of `localStorage` and `sessionStorage`, by every way of access.
import { descriptor, listen, override, redefine, wrap, wrapGetter } from './patch.js';
import { frozenShelf, rawAccess, todaysShelf } from './shelf.js';

/** @typedef {import('./shelf.js').Shelf} Shelf */

/**
 * The shelf behind each stand-in. Frames share it, so that one's methods work on another's storage.
 * @type {WeakMap<object, Shelf>}
 */
const shelves = new WeakMap();

/**
 * Keeps the keys in one order, and lists them once for a loop over `key(i)`.
 * @type {(shelf: Shelf) => Shelf}
 */
const withKeyList = (shelf) => {
  /** @type {string[] | undefined} */
  let list;
  let listedAtSize = 0;
  const forget = () => (list = undefined);
  /** @type {(write: (...args: any[]) => void) => (...args: any[]) => void} */
  const forgetting = (write) => (key, value) => (forget(), write(key, value));
  return {
    ...shelf,
    set: forgetting(shelf.set),
    remove: forgetting(shelf.remove),
    clear: forgetting(shelf.clear),
    get(key) {
      const current = list && listedAtSize === shelf.size();
      const value = shelf.get(key);
      if (current) listedAtSize = shelf.size();
      return value;
    },
    keys() {
      if (list && listedAtSize === shelf.size()) return list;
      queueMicrotask(forget);
      listedAtSize = shelf.size();
      return (list = shelf.keys().sort());
    },
  };
};

/** @type {(scope: Scope, shelf: Shelf) => Storage} */
const standIn = (scope, shelf) => {
  /** @type {(target: object, key: any) => boolean} */
  const isItem = (target, key) => typeof key === 'string' && !(key in target);
  /** @type {(target: object, key: any) => string | undefined} */
  const item = (target, key) => (isItem(target, key) ? (shelf.get(key) ?? undefined) : undefined);
  /** @type {Record<string, (target: object, key: string, given: any) => unknown>} */
  const traps = {
    get: (target, key, self) => item(target, key) ?? Reflect.get(target, key, self),
    has: (target, key) => key in target || item(target, key) !== undefined,
    // A method that a game assigns, to spy on it, stays a method, as it does in Chromium.
    set: (target, key, value) => (isItem(target, key) ? shelf.set(key, `${value}`) : Reflect.set(target, key, value), true),
    defineProperty: (target, key, given) =>
      isItem(target, key) ? (shelf.set(key, `${given.value}`), true) : Reflect.defineProperty(target, key, given),
    deleteProperty: (target, key) => (isItem(target, key) && shelf.remove(key), Reflect.deleteProperty(target, key)),
    ownKeys: (target) => shelf.keys().filter((key) => isItem(target, key)),
    getOwnPropertyDescriptor(target, key) {
      const value = item(target, key);
      return value === undefined ? value : { value, writable: true, enumerable: true, configurable: true };
    },
    preventExtensions: () => false,
  };
  const storage = new Proxy(Object.create(scope.Storage.prototype), traps);
  shelves.set(storage, shelf);
  return storage;
};

/** @type {(scope: Scope, config: Config) => void} */
export function isolateStorage(scope, { home, inherit }) {
  const access = rawAccess(scope);
  /** @type {WeakMap<Storage, Storage>} */
  const standIns = new WeakMap();
  /** Where storage is blocked, the browser's getter has thrown or given null before this is reached. */
  const standInFor = (/** @type {Storage} */ area) => {
    if (area && !standIns.has(area)) {
      const shelf = FROZEN ? frozenShelf(access(area), home, inherit) : todaysShelf(access(area), home);
      standIns.set(area, standIn(scope, withKeyList(shelf)));
    }
    return area && standIns.get(area);
  };
  wrapGetter(scope, 'localStorage', standInFor);
  wrapGetter(scope, 'sessionStorage', standInFor);

  const { prototype } = scope.Storage;
  /** @type {Record<string, (shelf: Shelf, first: any, second: any) => unknown>} */
  const methods = {
    getItem: (shelf, key) => shelf.get(`${key}`),
    setItem: (shelf, key, value) => shelf.set(`${key}`, `${value}`),
    removeItem: (shelf, key) => shelf.remove(`${key}`),
    key: (shelf, index) => shelf.keys()[index >>> 0] ?? null,
    clear: (shelf) => shelf.clear(),
  };
  for (const name in methods) {
    const needed = prototype[name].length;
    wrap(prototype, name, (native, args, self) => {
      const shelf = shelves.get(self);
      // A wrong call goes to the browser, for its own TypeError.
      return shelf && args.length >= needed ? methods[name](shelf, args[0], args[1]) : native(...args);
    });
  }
  const length = descriptor(prototype, 'length')?.get;
  redefine(prototype, 'length', {
    get() {
      return shelves.get(this)?.keys().length ?? length?.call(this);
    },
  });

  listen(scope, 'storage', (event) => {
    if (!event.isTrusted) return;
    const storageArea = /** @type {Storage} */ (standInFor(event.storageArea));
    const change = shelves.get(storageArea)?.change(event);
    if (change) override(event, { ...change, storageArea });
    else event.stopImmediatePropagation();
  });
  // The browser's constructor takes only a real `Storage`.
  wrap(scope, 'StorageEvent', (native, [type, init]) =>
    override(native(type, { ...init, storageArea: null }), { storageArea: init?.storageArea ?? null }),
  );
}
