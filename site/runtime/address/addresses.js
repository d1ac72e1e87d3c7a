// The two addresses of a game: the one that it was built for and sees, and the real one.
import { isRequest } from '../language/brands.js';
import { origin } from '../origin.js';
import { attempt, nativeGetter } from '../patch.js';
import { withIndexPage, withoutIndexPage } from '../portal.js';
import { PLAIN_PATH, belongsToSite, movePath, mover, within } from '../urls.js';
import { backendFinder } from './backends.js';
import { sharedFileFinder, sharesFiles } from './shared-files.js';
import { linkMover } from './links.js';
import { speller } from './spelling.js';
import { truster } from './trusted-types.js';

/** A URL from the root of this origin, in its parts: padding, the origin if it is written, and the path. */
const FROM_THE_ROOT = /^(\s*)(https?:\/\/[^/]+)?(\/(?!\/)[^]*)$/;

/**
 * A game with no other address than its real one reads every URL as the browser has it.
 * @param {Config} config
 */
export const hidesAddress = (config) =>
  config.built !== config.home || sharesFiles(config) || (!!config.portal && !config.inPlace);

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {string} [workerScript] The real address of a worker that was started through the runtime's file.
 */
export function addressesOf(scope, config, workerScript) {
  const { document, location } = scope;
  const baseOf = nativeGetter(scope.Node?.prototype, 'baseURI');
  /** @type {() => string} */
  const realBase = () => (document ? baseOf(document) : (workerScript ?? location.href));
  const [realFolder, seenFolder] = [origin + config.home, origin + config.built];
  const move = mover(config, realBase, !!workerScript);
  const respell = speller(config, realBase);
  const { toShared, toOwn } = sharedFileFinder(config, realBase);
  const toBackend = backendFinder(config, move, realBase);
  const isHidden = hidesAddress(config);
  const moveLinks = linkMover(config);
  const trust = truster(scope);
  /** What the game wrote, by the text that the browser has, where the one does not follow from the other. */
  const originals = new Map(config.originals);

  /**
   * A portal answers for a folder's page only by its name.
   * @type {Move}
   */
  function toPage(url) {
    if (!config.portal || config.inPlace || !url || isRequest(url)) return url;
    const whole = attempt(() => new URL(url, realBase()).href) ?? '';
    return whole.startsWith(origin + config.site) && withIndexPage(whole) !== whole ? withIndexPage(whole) : url;
  }

  /** @type {Move} */
  const toReal = (url) => trust(url, toBackend(url) ?? toShared(respell(toPage(move(url)))));

  /** @type {(text: string) => string} */
  function toSeen(real) {
    if (!isHidden || typeof real !== 'string') return real;
    const text = config.portal && real.includes(config.home) ? withoutIndexPage(toOwn(real)) : toOwn(real);
    if (config.frozen && text.startsWith(realFolder)) return seenFolder + text.slice(realFolder.length);
    if (config.frozen && text.startsWith(config.home)) return config.built + text.slice(config.home.length);
    if (!text.includes(config.home)) return text;
    const [, padding, host = '', path] = FROM_THE_ROOT.exec(text) ?? [];
    const rest = path && (!host || host === origin) ? within(path, config.home) : undefined;
    if (rest === undefined || (!config.frozen && belongsToSite(config, path))) return text;
    return padding + host + config.built + rest;
  }

  /** @type {(text: string) => string} */
  const asWritten = (text) => (originals.size > 0 && originals.get(text)) || toSeen(text);

  /**
   * Notes that `changed` is to be read back as `given`, and returns it.
   * @type {(given: string, changed: string) => string}
   */
  function remember(given, changed) {
    if (given !== changed && isHidden) originals.set(changed, given);
    return changed;
  }

  /**
   * The real form of a URL that the game may read back from an element or a style.
   * @type {(text: string) => string}
   */
  function toStored(text) {
    // The usual case, with no whole URL made on the way.
    if (PLAIN_PATH.test(text) && !config.server && !config.portal && realBase().startsWith(realFolder)) {
      const moved = movePath(config, text, true) ?? text;
      if (toShared(respell(moved)) === moved && (moved === text || asWritten(moved) === text)) return moved;
    }
    const real = toReal(text);
    if (real === text) return text.includes(':') ? remember(text, moveLinks.inOutsideUrl(text)) : text;
    if (!real.startsWith(`${origin}/`)) return remember(text, real);
    const path = real.slice(origin.length);
    const sameForm = text[0] === '/' && text[1] !== '/' ? path : real;
    if (!isHidden || asWritten(sameForm) === text) return sameForm;
    // The browser drops the extra segment, which tells this text from another spelling of the same URL.
    return remember(text, `${origin}/.${path}`);
  }

  return {
    toReal,
    toSeen,
    toStored,
    asWritten,
    remember,
    originals,
    trust,
    realLinks: moveLinks.inText,
    /**
     * As `toReal`, for an address that names no file.
     * @type {Move}
     */
    toRealRoute: move,
    toPage,
    /**
     * As `toReal`, for a page that the player goes to, whose query may hold a link to the game.
     * @type {Move}
     */
    toRealPage: (url) => (url == null ? url : moveLinks.inOutsideUrl(`${toReal(url)}`)),
    /**
     * The whole address in the game's folder of what the game names.
     * @type {(url: any) => string}
     */
    resolve: (url) => toOwn(attempt(() => new URL(toReal(url), realBase()).href) ?? `${url}`),
    toShared,
    toBackend,
    realBase,
    /**
     * The whole address that a URL as the game wrote it has for the game.
     * @type {(url: string) => string}
     */
    resolveSeen: (url) => attempt(() => new URL(url, toSeen(realBase())).href) ?? url,
  };
}

/** @typedef {ReturnType<typeof addressesOf>} Addresses */
