// Tells values apart by what they are. A game can give any object a `clone`, an `href` or a `Symbol.toStringTag`.

const { isPrototypeOf, toString } = Object.prototype;

/**
 * A getter of the browser's throws for any object of another kind, and works for one of any frame.
 * @type {(owner: object | undefined, getter: string) => (value: unknown) => boolean}
 */
export function brandCheck(owner, getter) {
  const get = owner && Object.getOwnPropertyDescriptor(owner, getter)?.get;
  return (value) => {
    if (!get || typeof value !== 'object' || value === null) return false;
    try {
      get.call(value);
      return true;
    } catch {
      return false;
    }
  };
}

export const isRequest = brandCheck(Request.prototype, 'method');
export const isBuffer = brandCheck(ArrayBuffer.prototype, 'byteLength');
export const isUrl = brandCheck(URL.prototype, 'href');

/**
 * Those of one frame or worker, before its game has run.
 * @param {Scope} scope
 */
export const builtInPrototypes = (scope) => ({
  objects: scope.Object.prototype,
  numbers: scope.Number.prototype,
  functions: scope.Function.prototype,
});

/**
 * Gives the kind that an object of another frame claims to be, such as `Location`, and nothing for any other value.
 * This rules out a game's own objects far more quickly than a brand check, which throws for each.
 * @type {(scope: Scope) => (value: unknown) => string | undefined}
 */
export function foreignKindIn(scope) {
  const root = builtInPrototypes(scope).objects;
  return (value) => {
    const isForeign = typeof value === 'object' && value !== null && !isPrototypeOf.call(root, value);
    return isForeign ? kindOf(value) : undefined;
  };
}

/**
 * Such as `Array` or `Blob`, for a value that storage has given back, and which so has nothing of a game's on it.
 * @param {unknown} value
 */
export const kindOf = (value) => toString.call(value).slice('[object '.length, -1);
