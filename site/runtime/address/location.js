// `location` cannot be patched, so scripts are edited to ask for a stand-in, which has the address that the game sees.
import { brandCheck, foreignKindIn } from '../language/brands.js';
import { attempt } from '../patch.js';

const PARTS = /** @type {const} */ ([
  'origin',
  'protocol',
  'host',
  'hostname',
  'port',
  'search',
  'hash',
  'ancestorOrigins',
]);

/**
 * @param {Scope} scope
 * @param {(url: string) => string} toSeen
 * @param {(url: any) => string} toRealPage
 */
export function locationHooks(scope, toSeen, toRealPage) {
  const { location, document } = scope;
  const foreignKindOf = foreignKindIn(scope);
  const isLocation = brandCheck(location, 'href');
  const isWindow = brandCheck(scope, 'window');
  const isDocument = brandCheck(document, 'location');
  /** @type {WeakMap<object, Location>} */
  const standIns = new WeakMap();

  /** @type {(real: Location) => Location} */
  function makeStandIn(real) {
    const standIn = {
      get href() {
        return toSeen(real.href);
      },
      set href(url) {
        real.href = toRealPage(`${url}`);
      },
      get pathname() {
        return real.protocol.startsWith('http') ? toSeen(real.pathname) : real.pathname;
      },
      set pathname(pathname) {
        this.href = Object.assign(new URL(this.href), { pathname }).href;
      },
      assign: (/** @type {unknown} */ url) => real.assign(toRealPage(`${url}`)),
      replace: (/** @type {unknown} */ url) => real.replace(toRealPage(`${url}`)),
      reload: () => real.reload(),
      toString: () => toSeen(real.href),
    };
    for (const part of PARTS) {
      Object.defineProperty(standIn, part, {
        enumerable: true,
        get: () => real[part],
        set(value) {
          Reflect.set(real, part, value);
        },
      });
    }
    return Object.setPrototypeOf(standIn, Object.getPrototypeOf(real));
  }

  /**
   * That of a frame of another origin claims no kind, and stays as it is.
   * @type {(value: any) => boolean}
   */
  const isRealLocation = (value) =>
    value === location ? !!document : foreignKindOf(value) === 'Location' && isLocation(value);

  /** @type {(value: any) => boolean} */
  function hasRealLocation(value) {
    if (value === scope || (value === document && !!document)) return true;
    const kind = foreignKindOf(value);
    return kind === 'Window' ? isWindow(value) : !!kind?.endsWith('Document') && isDocument(value);
  }

  /**
   * Wraps each `location` and `x.location` that is read.
   * @type {(value: any) => any}
   */
  function seen(value) {
    if (!isRealLocation(value)) return value;
    if (!standIns.has(value)) standIns.set(value, makeStandIn(value));
    return standIns.get(value);
  }

  /**
   * Wraps what is assigned to `location`.
   * @type {(target: unknown, url: any) => any}
   */
  const assigned = (target, url) => (isRealLocation(target) ? toRealPage(`${url}`) : url);

  /** @type {ProxyHandler<{ of: any }>} */
  const ownerTraps = {
    get: ({ of }, key) => seen(of[key]),
    set: ({ of }, key, value) =>
      Reflect.set(
        of,
        key,
        assigned(
          attempt(() => of[key]),
          value,
        ),
      ),
  };

  /**
   * Wraps the `x` of `x.location = …` and of `{ location } = x`.
   * @type {(value: any) => any}
   */
  const owner = (value) => (hasRealLocation(value) ? new Proxy({ of: value }, ownerTraps) : value);

  return { seen, assigned, owner };
}
