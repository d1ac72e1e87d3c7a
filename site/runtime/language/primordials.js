// The language's own functions, taken before the game runs. Old games replace `Array.from`, and give everything a
// `toJSON`, a `find` or a `clone`.
//
// No other file imports this one. They say `list.map(f)`, `Object.keys(o)` and `new Map()`, and
// `scripts/bundling/primordials.mjs` points each such use, a library's too, at what is taken here.

const { apply, defineProperty: nativeDefine, getOwnPropertyDescriptor: nativeDescriptor, ownKeys } = Reflect;
const { getPrototypeOf, setPrototypeOf, keys, defineProperty: nativeDefineOrThrow } = Object;
const { isArray } = Array;
const { stringify: nativeStringify } = JSON;
const { Proxy: NativeProxy } = globalThis;
/** @type {any[]} */
const [strings, numbers, functions, arrays, regExps, promises] = [String, Number, Function, Array, RegExp, Promise].map(
  (kind) => kind.prototype,
);

/**
 * `takeMethod('map')(list, f)` is `list.map(f)`, with the `map` that arrays have now. A value of a kind that has no
 * such method is asked for its own.
 * @param {string} name
 */
export function takeMethod(name) {
  const [ofString, ofNumber, ofFunction] = [strings[name], numbers[name], functions[name]];
  const [ofArray, ofRegExp, ofPromise] = [arrays[name], regExps[name], promises[name]];
  /** @param {any} value */
  function methodOf(value) {
    if (typeof value === 'string') return ofString;
    if (typeof value === 'number') return ofNumber;
    if (typeof value === 'function') return ofFunction;
    if (ofArray && isArray(value)) return ofArray;
    if (ofRegExp && getPrototypeOf(value) === regExps) return ofRegExp;
    return ofPromise && getPrototypeOf(value) === promises ? ofPromise : undefined;
  }
  return (/** @type {any} */ value, /** @type {unknown[]} */ ...args) =>
    apply(methodOf(value) ?? value[name], value, args);
}

/**
 * The same inside an optional chain: `takeOptionalMethod('map')(list)?.(f)` is `list?.map(f)`.
 * @param {string} name
 */
export function takeOptionalMethod(name) {
  const call = takeMethod(name);
  /** @param {unknown} value */
  return (value) => (value == null ? undefined : (/** @type {unknown[]} */ ...args) => call(value, ...args));
}

/**
 * A function such as `Array.from`, if this scope has it.
 * @type {(owner: any, name: string) => Function | undefined}
 */
export const takeStatic = (owner, name) => owner?.[name]?.bind(owner);

/**
 * A subclass of `Map` or one of its kin, with copies of its own of all methods.
 * @param {'Map' | 'Set' | 'WeakMap' | 'WeakSet'} kind
 */
export function takeCollection(kind) {
  /** @type {any} */
  const Kind = globalThis[kind];
  class Copy extends Kind {
    /** @param {Iterable<unknown>} [items] */
    constructor(items) {
      super(items);
    }
  }
  for (const name of ownKeys(Kind.prototype)) {
    nativeDefine(Copy.prototype, name, getOwnPropertyDescriptor(Kind.prototype, name));
  }
  return Copy;
}

/**
 * The browser looks for `get`, `value`, `has` and the like in descriptors and handlers, and must find none of a game's.
 * @type {(object: object) => any}
 */
const withoutPrototype = (object) => ({ __proto__: null, ...object });

/** @type {(owner: object, name: PropertyKey) => any} */
export function getOwnPropertyDescriptor(owner, name) {
  const found = nativeDescriptor(owner, name);
  return found && withoutPrototype(found);
}

/** @type {(owner: object, name: PropertyKey, descriptor: PropertyDescriptor) => object} */
export const defineProperty = (owner, name, descriptor) =>
  nativeDefineOrThrow(owner, name, withoutPrototype(descriptor));

/** @type {(target: object, handler: ProxyHandler<object>) => object} */
export function Proxy(target, handler) {
  return new NativeProxy(target, withoutPrototype(handler));
}

/**
 * A copy of plain data that inherits no `toJSON`.
 * @type {(value: any) => unknown}
 */
function bareCopy(value) {
  if (typeof value !== 'object' || value === null) return value;
  const copy = setPrototypeOf(isArray(value) ? [] : {}, null);
  for (const key of keys(value)) copy[key] = bareCopy(value[key]);
  return copy;
}

/** @param {unknown} value */
export const stringify = (value) => nativeStringify(bareCopy(value));
