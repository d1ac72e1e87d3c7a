// Replaces parts of the platform. A part that this scope lacks is passed over.

/** @typedef {string | string[]} Names */
/** @typedef {(native: (...args: any[]) => any, args: any[], self: any) => any} Around */

/**
 * How to take back the patches of the installation that is under way.
 * @type {(() => void)[]}
 */
let undoSteps = [];

/**
 * Runs `install`, and returns a function that takes back all of its patches.
 * @param {() => void} install
 */
export function revocably(install) {
  /** @type {(() => void)[]} */
  const steps = [];
  undoSteps = steps;
  install();
  return () => steps.reverse().forEach((step) => step());
}

/** @type {(names: Names) => string[]} */
const listOf = (names) => (typeof names === 'string' ? [names] : names);

/** @type {(owner: any, name: PropertyKey, changes: PropertyDescriptor) => void} */
export function redefine(owner, name, changes) {
  const before = Object.getOwnPropertyDescriptor(owner, name);
  if (!IN_PAGE) undoSteps.push(() => (before ? Object.defineProperty(owner, name, before) : delete owner[name]));
  const isValue = Object.keys(changes).includes('value');
  const defaults = isValue ? { configurable: true, writable: true } : { configurable: true };
  Object.defineProperty(owner, name, before ? changes : { ...defaults, ...changes });
}

/** @type {(owner: any, name: string) => PropertyDescriptor | undefined} */
export const descriptor = (owner, name) =>
  owner && (Object.getOwnPropertyDescriptor(owner, name) ?? descriptor(Object.getPrototypeOf(owner), name));

/**
 * Sends calls of each method or constructor through `around`. A proxy keeps the name, length and
 * statics of the original, and lets a game subclass it.
 * @type {(owner: any, names: Names, around: Around) => void}
 */
export function wrap(owner, names, around) {
  /** @type {ProxyHandler<any>} */
  const handler = {
    apply: (target, self, args) => around((...given) => Reflect.apply(target, self, given), args, self),
    construct: (target, args, made) => around((...given) => Reflect.construct(target, given, made), args, owner),
  };
  for (const name of listOf(names)) {
    const original = owner?.[name];
    if (!original) continue;
    const value = new Proxy(original, handler);
    redefine(owner, name, { value });
    if (original.prototype?.constructor === original) redefine(original.prototype, 'constructor', { value });
  }
}

/**
 * Passes the argument at `index`, when it is given, through `change`.
 * @type {(owner: any, names: Names, change: (value: any, self: any) => any, index?: number) => void}
 */
export const wrapArgument = (owner, names, change, index = 0) =>
  wrap(owner, names, (native, args, self) => {
    if (index < args.length) args[index] = change(args[index], self);
    return native(...args);
  });

/**
 * Passes what a method's promise gives through `change`.
 * @type {(owner: any, names: Names, change: (value: any) => any) => void}
 */
export const wrapResult = (owner, names, change) => wrap(owner, names, (native, args) => native(...args).then(change));

/** @typedef {(value: any, self: any) => any} Change */

/**
 * Passes what is read from each property through `read`, and what is assigned to it through `write`.
 * @type {(owner: any, names: Names, changes: { read: Change | null, write: Change | null }) => void}
 */
export function wrapAccessor(owner, names, { read, write }) {
  for (const name of listOf(names)) {
    const found = descriptor(owner, name);
    if (!found?.get) continue;
    const { get, set } = found;
    /** @type {PropertyDescriptor} */
    const wrapped = {
      get() {
        return read?.(get.call(this), this);
      },
      set(value) {
        if (set && write) set.call(this, write(value, this));
      },
    };
    redefine(owner, name, { get: read ? wrapped.get : get, set: write && set ? wrapped.set : set });
  }
}

/** @type {(owner: any, names: Names, read: Change) => void} */
export const wrapGetter = (owner, names, read) => wrapAccessor(owner, names, { read, write: null });

/**
 * Reads a property as the browser has it now, whatever is patched later.
 * @type {(owner: any, name: string) => (object: unknown) => any}
 */
export function nativeGetter(owner, name) {
  const get = descriptor(owner, name)?.get;
  return (object) => get?.call(object);
}

/**
 * A method as `owner` has it now, if it has one.
 * @type {(owner: any, name: string) => any}
 */
export const bound = (owner, name) => owner?.[name] && owner[name].bind(owner);

/**
 * Listens before the game can.
 * @type {(target: EventTarget | undefined, types: Names, listener: (event: any) => void) => void}
 */
export function listen(target, types, listener) {
  for (const type of listOf(types)) {
    target?.addEventListener(type, listener, true);
    if (!IN_PAGE) undoSteps.push(() => target?.removeEventListener(type, listener, true));
  }
}

/**
 * Gives one object its own values for properties that its prototype has as getters.
 * @type {<T>(object: T, values: object) => T}
 */
export function override(object, values) {
  for (const [name, value] of Object.entries(values)) {
    Object.defineProperty(object, name, { value, writable: true, enumerable: true, configurable: true });
  }
  return object;
}

/**
 * What `action` returns, or `undefined` where the browser refuses it.
 * @type {<T>(action: () => T) => T | undefined}
 */
export function attempt(action) {
  try {
    return action();
  } catch {
    return undefined;
  }
}
