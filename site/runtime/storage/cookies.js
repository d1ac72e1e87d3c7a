// Answers a frozen version's `document.cookie` and `cookieStore` from its own jar, by the rules of RFC 6265bis.
import { origin } from '../origin.js';
import { descriptor, listen, redefine, wrap } from '../patch.js';
import { realHome } from '../portal.js';
import { LONGEST_LIFE_MS, splitPair } from '../saves/cookie-jar.js';

/** @typedef {import('../saves/cookie-jar.js').Cookie} Cookie */

/** Of the name and the value together. */
const LARGEST_BYTES = 4096;

/** @param {Cookie} cookie */
const fits = ({ name, value }) => !!(name || value) && new TextEncoder().encode(name + value).length <= LARGEST_BYTES;

/** @param {string} domain */
const coversThisHost = (domain) =>
  `.${new URL(origin).hostname}`.endsWith(`.${domain.replace(/^\./, '').toLowerCase()}`);

/** @type {(attributes: Map<string, string>) => number | null} */
function expiryOf(attributes) {
  const maxAge = attributes.get('max-age') ?? '';
  if (/^-?\d+$/.test(maxAge)) return Date.now() + Number(maxAge) * 1000;
  // Netscape's form has dashes in the date. A cookie's date is in GMT, whatever zone it names.
  const date = (attributes.get('expires') ?? '').replace(/(\d)-([a-z]{3})-/i, '$1 $2 ');
  const [, upToTheTime] = /^(.*[a-z]{3}.*\d:\d+:\d+(?: \d{4})?)/i.exec(date) ?? [];
  const time = upToTheTime ? Date.parse(`${upToTheTime} GMT`) : NaN;
  return Number.isNaN(time) ? null : time;
}

/**
 * What the browser would make of an assignment to `document.cookie`, unless it would refuse it.
 * @type {(text: string) => Cookie | undefined}
 */
function parse(text) {
  const [pair, ...rest] = text.split(';');
  /** @type {Map<string, string>} */
  const attributes = new Map();
  for (const attribute of rest) {
    const { name, value } = splitPair(attribute.includes('=') ? attribute : `${attribute}=`);
    attributes.set(name.toLowerCase(), value);
  }
  const domain = attributes.get('domain');
  const isRefused =
    attributes.has('httponly') || (attributes.has('secure') && !isSecureContext) || (domain && !coversThisHost(domain));
  return isRefused
    ? undefined
    : { ...splitPair(pair), path: attributes.get('path') ?? '', expires: expiryOf(attributes) };
}

/**
 * @param {Scope} scope
 * @param {SavingGame} game
 * @param {Move} toRealRoute
 * @param {import('../saves/cookie-jar.js').CookieJar | undefined} jar There is none where storage is blocked.
 */
export function patchCookies(scope, game, toRealRoute, jar) {
  const { home } = game;
  const { cookieStore, CookieChangeEvent, location } = scope;
  const folder = realHome(game);
  const toStored = (/** @type {string} */ path) => (path.startsWith(folder) ? home + path.slice(folder.length) : path);
  const pagePath = () => (location.protocol.startsWith('http') ? toStored(location.pathname) : home);
  const visible = () => jar?.visibleAt(pagePath()) ?? [];

  /** @param {string} given */
  function realPath(given) {
    const path = given.startsWith('/')
      ? toStored(toRealRoute(origin + given).slice(origin.length))
      : pagePath().replace(/\/[^/]*$/, '');
    // The default path in the game's folder is `/v1`, which must be the same cookie as one that is set for `/`.
    return `${path}/` === home ? home : path;
  }

  /** @param {Cookie} cookie */
  function set(cookie) {
    const { name, value } = cookie;
    const expires = cookie.expires === null ? null : Math.min(cookie.expires, Date.now() + LONGEST_LIFE_MS);
    jar?.set({ name, value, path: realPath(cookie.path), expires });
    if (!cookieStore || !CookieChangeEvent) return;
    const change = expires !== null && expires <= Date.now() ? { deleted: [{ name }] } : { changed: [{ name, value }] };
    setTimeout(() => cookieStore.dispatchEvent(new CookieChangeEvent('change', change)));
  }

  // The browser's own getter throws in a sandboxed frame, as both of these must.
  const throwIfSandboxed = /** @type {() => string} */ (descriptor(scope.Document.prototype, 'cookie')?.get);
  redefine(scope.Document.prototype, 'cookie', {
    get() {
      if (!jar) throwIfSandboxed.call(this);
      return visible()
        .map(({ name, value }) => (name ? `${name}=${value}` : value))
        .join('; ');
    },
    set(text) {
      if (!jar) throwIfSandboxed.call(this);
      const cookie = parse(`${text}`);
      if (cookie && fits(cookie)) set(cookie);
    },
  });

  /** @type {(args: any[]) => any} */
  const optionsOf = ([name, value]) => ({ __proto__: null, ...(typeof name === 'object' ? name : { name, value }) });
  /** @param {any[]} args */
  function find(args) {
    const { name } = optionsOf(args);
    return visible().flatMap((cookie) =>
      cookie.name === (name ?? cookie.name) ? [{ name: cookie.name, value: cookie.value }] : [],
    );
  }
  const store = scope.CookieStore?.prototype;
  wrap(store, 'getAll', async (_, args) => find(args));
  wrap(store, 'get', async (_, args) => find(args)[0] ?? null);
  wrap(store, 'set', async (_, args) => {
    const { name, value, path = '/', expires = null } = optionsOf(args);
    const cookie = { name: `${name}`, value: `${value}`, path, expires: expires && Number(expires) };
    if (!fits(cookie) || /[;=]/.test(cookie.name) || cookie.value.includes(';')) throw new TypeError('Invalid cookie');
    set(cookie);
  });
  wrap(store, 'delete', async (_, args) => {
    const { name, path = '/' } = optionsOf(args);
    set({ name: `${name}`, value: '', path, expires: 0 });
  });
  // The browser's own events are about other games' cookies.
  listen(cookieStore, 'change', (event) => event.isTrusted && event.stopImmediatePropagation());
}
