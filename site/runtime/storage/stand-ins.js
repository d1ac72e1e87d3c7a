// Gives a game its own view in place of `localStorage` and `sessionStorage`, by every way of access.
import { attempt, descriptor, listen, override, redefine, wrapArgument, wrapGetter } from '../patch.js';

/**
 * What is behind each stand-in. Frames share it, so that one's methods work on another's storage.
 * @type {WeakMap<object, { view: StorageView, real: Storage }>}
 */
const behind = new WeakMap();

/** @type {Record<string, (view: StorageView, args: any[]) => unknown>} */
const METHODS = {
  getItem: (view, args) => view.get(`${args[0]}`),
  setItem: (view, args) => view.set(`${args[0]}`, `${args[1]}`),
  removeItem: (view, args) => view.remove(`${args[0]}`),
  key: (view, args) => view.keys()[args[0] >>> 0] ?? null,
  clear: (view) => view.clear(),
};

/** @type {(prototype: Storage, view: StorageView) => Storage} */
function makeStandIn(prototype, view) {
  const target = Object.create(prototype);
  /**
   * @param {string | symbol} key
   * @returns {key is string}
   */
  const isItem = (key) => typeof key === 'string' && !(key in target);
  /** @param {string | symbol} key */
  const item = (key) => (isItem(key) ? view.get(key) : null);
  /**
   * One serves for every key, since the browser copies it and `Object.keys` asks for each.
   * @type {PropertyDescriptor & { __proto__: null }}
   */
  const itemDescriptor = { __proto__: null, value: null, writable: true, enumerable: true, configurable: true };
  return new Proxy(target, {
    get: (_, key, self) => (isItem(key) ? (view.get(key) ?? undefined) : Reflect.get(target, key, self)),
    has: (_, key) => key in target || item(key) !== null,
    // A method that a game assigns, to spy on it, stays a method, as it does in Chromium.
    set(_, key, value) {
      if (isItem(key)) view.set(key, `${value}`);
      else Reflect.set(target, key, value);
      return true;
    },
    defineProperty(_, key, given) {
      if (isItem(key)) view.set(key, `${given.value}`);
      else Object.defineProperty(target, key, given);
      return true;
    },
    deleteProperty(_, key) {
      if (isItem(key)) view.remove(key);
      return Reflect.deleteProperty(target, key);
    },
    ownKeys: () => view.keys().filter(isItem),
    getOwnPropertyDescriptor(_, key) {
      itemDescriptor.value = item(key);
      return itemDescriptor.value === null ? undefined : itemDescriptor;
    },
    preventExtensions: () => false,
  });
}

/** @param {Storage} prototype */
function patchMethods(prototype) {
  for (const [name, method] of Object.entries(METHODS)) {
    const native = prototype[name];
    const neededArguments = native.length;
    /** @type {(target: unknown, self: object, args: unknown[]) => unknown} */
    function apply(_, self, args) {
      const view = behind.get(self)?.view;
      // A wrong call goes to the browser, for its own TypeError.
      return view && args.length >= neededArguments ? method(view, args) : Reflect.apply(native, self, args);
    }
    redefine(prototype, name, { value: new Proxy(native, { apply }) });
  }
  const length = /** @type {() => number} */ (descriptor(prototype, 'length')?.get);
  redefine(prototype, 'length', {
    get() {
      const view = behind.get(this)?.view;
      return view ? view.keys().length : length.call(this);
    },
  });
}

/**
 * @param {Scope} scope
 * @param {(storage: Storage, isLocal: boolean) => StorageView} viewOf
 */
export function replaceStorage(scope, viewOf) {
  const { prototype } = scope.Storage;
  const local = attempt(() => scope.localStorage);
  /** @type {WeakMap<Storage, Storage>} */
  const standIns = new WeakMap();
  /** @param {Storage} real */
  function addStandIn(real) {
    const view = viewOf(real, real === local);
    const standIn = makeStandIn(prototype, view);
    behind.set(standIn, { view, real });
    standIns.set(real, standIn);
    return standIn;
  }
  /**
   * Where storage is blocked, the browser's getter has thrown or given null before this is reached.
   * @param {Storage} real
   */
  const standInFor = (real) => real && (standIns.get(real) ?? addStandIn(real));
  // A page that only listens must hear of changes too.
  if (local) addStandIn(local);
  wrapGetter(scope, ['localStorage', 'sessionStorage'], standInFor);
  patchMethods(prototype);

  // An event holds only a real `Storage`.
  const toReal = (/** @type {any} */ storage) => behind.get(storage)?.real ?? storage;
  wrapGetter(scope.StorageEvent.prototype, 'storageArea', standInFor);
  wrapArgument(scope.StorageEvent.prototype, 'initStorageEvent', toReal, 7);
  wrapArgument(scope, 'StorageEvent', (init) => init && { ...init, storageArea: toReal(init.storageArea) }, 1);
  listen(scope, 'storage', (event) => {
    if (!event.isTrusted) return;
    const change = behind.get(event.storageArea)?.view.hear(event);
    if (change) override(event, change);
    else event.stopImmediatePropagation();
  });
}
