// The files that a version has no copy of in its folder, because the site stores them once for all versions.
import { isRequest } from '../language/brands.js';
import { origin } from '../origin.js';
import { attempt } from '../patch.js';

/** `SHARED_FOLDER` in `site/src/layout/reserved.rs`. */
const SHARED_FOLDER = 'versions/shared/';

/** @type {(config: Config) => boolean} */
export function sharesFiles({ sharedFiles }) {
  return Object.keys(sharedFiles ?? {}).length > 0;
}

/**
 * `toShared` and `toOwn` keep a URL that is not such a file's.
 * @type {(config: Config, base: () => string) => { toShared: Move, toOwn: (url: string) => string }}
 */
export function sharedFileFinder(config, base) {
  if (!FROZEN || !sharesFiles(config)) return { toShared: (url) => url, toOwn: (url) => url };
  const { sharedFiles } = config;
  const [home, site] = [config.home, config.site].map((path) => decodeURIComponent(path));
  /**
   * Decoded paths from the root.
   * @type {Map<string, string>[]}
   */
  const [shared, own] = [new Map(), new Map()];
  for (const [folder, files] of Object.entries(sharedFiles)) {
    for (const [name, place] of Object.entries(files)) {
      const stored = site + SHARED_FOLDER + (place.includes('/') ? place : `${place}/${name}`);
      shared.set(home + folder + name, stored);
      own.set(stored, home + folder + name);
    }
  }
  /** @type {(table: Map<string, string>, url: string) => string | undefined} */
  function lookUp(table, url) {
    const host = url.startsWith(`${origin}/`) ? origin : '';
    const end = url.search(/[?#]|$/);
    const path = attempt(() => decodeURIComponent(url.slice(host.length, end))) ?? '';
    // Hosts take several slashes for one.
    const found = table.get(path.replace(/(?!^)\/{2,}/g, '/'));
    return found && host + encodeURI(found).replace(/[?#]/g, encodeURIComponent) + url.slice(end);
  }
  return {
    toShared(input) {
      if (input == null || isRequest(input) || /^(data:|blob:|#)/.test(`${input}`)) return input;
      return lookUp(shared, attempt(() => new URL(`${input}`, base()).href) ?? '') ?? input;
    },
    toOwn: (url) => lookUp(own, url) ?? url,
  };
}
