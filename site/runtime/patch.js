// Replaces parts of the platform. A part that this scope lacks is passed over.

/**
 * How to take back the patches of the installation that is under way.
 * @type {(() => void)[]}
 */
let undoing = [];

/**
 * Runs `install`, and returns a function that takes back all of its patches.
 * @param {() => void} install
 */
export function revocably(install) {
  /** @type {(() => void)[]} */
  const steps = (undoing = []);
  install();
  return () => steps.reverse().forEach((step) => step());
}

/** @type {(owner: any, name: PropertyKey, changes: PropertyDescriptor) => void} */
export const redefine = (owner, name, changes) => {
  const before = Object.getOwnPropertyDescriptor(owner, name);
  undoing.push(() => (before ? Object.defineProperty(owner, name, before) : delete owner[name]));
  Object.defineProperty(owner, name, { configurable: true, ...(!before && 'value' in changes && { writable: true }), ...changes });
};

/** @type {(owner: any, name: string) => PropertyDescriptor | undefined} */
export const descriptor = (owner, name) =>
  owner && (Object.getOwnPropertyDescriptor(owner, name) ?? descriptor(Object.getPrototypeOf(owner), name));

/**
 * Sends calls of each method or constructor in `names` through `around`. A proxy keeps the name,
 * length and statics of the original, and lets a game subclass it.
 * @type {(owner: any, names: string, around: (native: (...args: any[]) => any, args: any[], self: any) => any) => void}
 */
export const wrap = (owner, names, around) => {
  for (const name of names.split(' ')) {
    if (!owner?.[name]) continue;
    const value = new Proxy(owner[name], {
      apply: (target, self, args) => around((...given) => Reflect.apply(target, self, given), args, self),
      construct: (target, args, made) => around((...given) => Reflect.construct(target, given, made), args, owner),
    });
    redefine(owner, name, { value });
    if (value.prototype) redefine(value.prototype, 'constructor', { value });
  }
};

/**
 * Passes the argument at `index`, when it is given, through `change`.
 * @type {(owner: any, names: string, change: (value: any, self: any) => any, index?: number) => void}
 */
export const wrapArgument = (owner, names, change, index = 0) =>
  wrap(owner, names, (native, args, self) => native(...args.map((value, at) => (at === index ? change(value, self) : value))));

/**
 * Passes what a method's promise gives through `change`.
 * @type {(owner: any, names: string, change: (value: any) => any) => void}
 */
export const wrapResult = (owner, names, change) => wrap(owner, names, (native, args) => native(...args).then(change));

/** @type {(owner: any, name: string, change: (value: any) => any) => void} */
export const wrapGetter = (owner, name, change) => {
  const { get, set } = descriptor(owner, name) ?? {};
  if (!get) return;
  redefine(owner, name, {
    set,
    get() {
      return change(get.call(this));
    },
  });
};

/** @type {(owner: any, name: string, change: (value: any, self: any) => any) => void} */
export const wrapSetter = (owner, name, change) => {
  const { get, set } = descriptor(owner, name) ?? {};
  if (!set) return;
  redefine(owner, name, {
    get,
    set(value) {
      set.call(this, change(value, this));
    },
  });
};

/**
 * Listens before the game can.
 * @type {(target: EventTarget | undefined, types: string, listener: (event: any) => void) => void}
 */
export const listen = (target, types, listener) => {
  for (const type of types.split(' ')) {
    target?.addEventListener(type, listener, true);
    undoing.push(() => target?.removeEventListener(type, listener, true));
  }
};

/**
 * Gives one object its own values for properties that its prototype has as getters.
 * @type {<T>(object: T, values: Record<string, unknown>) => T}
 */
export const override = (object, values) => Object.defineProperties(object, Object.getOwnPropertyDescriptors(values));

/**
 * What `action` returns, or `undefined` where the browser refuses it.
 * @type {<T>(action: () => T) => T | undefined}
 */
export const attempt = (action) => {
  try {
    return action();
  } catch {
    return undefined;
  }
};
