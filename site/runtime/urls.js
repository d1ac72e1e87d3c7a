// Where a URL that a game makes must point. `site/src/layout/routes.rs` follows the same rules.
import { isRequest } from './language/brands.js';
import { origin } from './origin.js';
import { attempt } from './patch.js';

// Most URLs have one of these two forms, which need no parsing.
const STAYS_BELOW_ITS_BASE = /^(?:\.\/)?[\w-](?:[\w/-]|\.\w)*$/;
export const PLAIN_PATH = /^(?:\/[\w-](?:[\w-]|\.\w)*)+\/?$/;

/**
 * What is left of `path` inside `folder`, which it may also name without the final slash.
 * @type {(path: string, folder: string) => string | undefined}
 */
export const within = (path, folder) => {
  const stem = folder.endsWith('/') ? folder.slice(0, -1) : folder;
  if (!path.startsWith(stem)) return undefined;
  const next = path[stem.length];
  if (next === '/') return path.slice(stem.length + 1);
  return next === undefined || next === '?' || next === '#' ? path.slice(stem.length) : undefined;
};

/** @param {string} path */
function firstSegment(path) {
  const end = path.search(/[/?#]/);
  return end < 0 ? path : path.slice(0, end);
}

/**
 * Whether `rest`, a path from the top of the site, is in a frozen version or the gallery.
 * @type {(config: Pick<Routes, 'shared' | 'own'>, rest: string) => boolean}
 */
const isInVersions = ({ shared, own }, rest) => {
  const name = firstSegment(rest);
  return shared.includes(name) || (name[0] === 'v' && /^v\d[\d.]*$/.test(name) && !own.includes(name));
};

/**
 * The folder, such as `preview/pr-12`, of the preview that `rest` may be in. `rest` is a path from the top of the site.
 * Today's game does not know which previews are live, so its URLs there do not move: they may be its own routes.
 * @type {(config: Pick<Routes, 'own'>, rest: string) => string | undefined}
 */
export const previewFolder = ({ own }, rest) => {
  const [folder] = /^preview\/([\w.-]+(?=\/)|[\w-]+(?=$|[?#]))/.exec(rest) ?? [];
  return folder && !own.includes(folder) ? folder : undefined;
};

/**
 * Whether `rest` is in a frozen version, the gallery or a preview.
 * @type {(config: Pick<Routes, 'shared' | 'own'>, rest: string) => boolean}
 */
export const isShared = (config, rest) => isInVersions(config, rest) || !!previewFolder(config, rest);

/**
 * Whether a service worker of today's game must leave `path` alone.
 * @type {(config: Routes, path: string) => boolean}
 */
export const isOutsideTodaysGame = (config, path) =>
  belongsToSite(config, path) || !!previewFolder(config, within(path, config.site) ?? '');

/**
 * Whether `path` belongs to a frozen version, the gallery or the service.
 * @type {(config: Routes, path: string) => boolean}
 */
export const belongsToSite = (config, path) => {
  const rest = within(path, config.site);
  const isService = (/** @type {string} */ folder) =>
    (within(path, folder) ?? within(`/${rest}`, folder)) !== undefined;
  return (
    (config.services.some(isService) && !config.backends.some(isService)) ||
    (rest !== undefined && isInVersions(config, rest))
  );
};

/**
 * Where a path on the site's own origin must point, if not where it does.
 * @type {(config: Routes, path: string, rootAbsolute: boolean) => string | undefined}
 */
export const movePath = (config, path, rootAbsolute) => {
  if (config.inPlace) return undefined;
  const inBuilt = config.home.startsWith(config.built) ? undefined : within(path, config.built);
  if (inBuilt !== undefined) return (isInVersions(config, inBuilt) ? config.site : config.home) + inBuilt;
  const inHome = within(path, config.home);
  if (inHome !== undefined) {
    return rootAbsolute && config.nested.includes(firstSegment(inHome)) ? config.home + path.slice(1) : undefined;
  }
  if (belongsToSite(config, path)) return undefined;
  const rest =
    config.formerBases.map((base) => within(path, base)).find((found) => found !== undefined) ?? path.slice(1);
  return (isInVersions(config, rest) ? config.site : config.home) + rest;
};

/** @type {(config: Routes, address: string) => string | undefined} */
const fromOutside = (config, address) => {
  for (const [from, to] of config.outside) {
    if (from[0] === '.' && `.${address.split(/[/:]/)[0]}`.endsWith(from)) return to;
    const rest = within(address, from);
    if (rest !== undefined) return to + rest;
  }
  return undefined;
};

/** @param {Routes} config */
export const anythingMoves = (config) => !config.inPlace || config.outside.length > 0;

/**
 * @param {Routes} config
 * @param {() => string} base What relative URLs resolve against.
 * @param {boolean} [resolve] Whether the browser has another base, so that no URL may stay relative.
 * @returns {Move}
 */
export const mover = (config, base, resolve) => (input) => {
  const text = `${input}`;
  // A `Request` was moved when it was made.
  if (input == null || isRequest(input) || (!resolve && STAYS_BELOW_ITS_BASE.test(text)) || /^(data|blob):/.test(text))
    return input;
  if (PLAIN_PATH.test(text) && base().startsWith(`${origin}/`)) {
    const moved = movePath(config, text, true);
    return moved || resolve ? origin + (moved ?? text) : input;
  }
  const url = attempt(() => new URL(text, base()));
  if (!url?.protocol.startsWith('http')) return input;
  const path = url.pathname + url.search + url.hash;
  // A game that does not know its real address means its own root by a whole URL too.
  const rootAbsolute = /^\/(?!\/)/.test(text) || (config.built !== config.home && text.startsWith(origin));
  const moved = url.origin === origin ? movePath(config, path, rootAbsolute) : fromOutside(config, url.host + path);
  if (moved) return origin + moved;
  return resolve ? url.href : input;
};
