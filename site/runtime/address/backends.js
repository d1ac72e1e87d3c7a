// Sends a frozen version's calls to the server of its own day. The usual rules have put them in its folder.
import { isRequest } from '../language/brands.js';
import { origin } from '../origin.js';
import { attempt, override, wrap } from '../patch.js';
import { within } from '../urls.js';

/**
 * Gives the whole address of a backend's URL, and nothing for any other.
 * @type {(config: Config, move: Move, base: () => string) => (url: any) => string | undefined}
 */
export function backendFinder({ home, backends, server }, move, base) {
  if (!FROZEN || !backends.length) return () => undefined;
  return (input) =>
    attempt(() => {
      // The site's settings may name the server itself.
      const given = new URL(`${input}`.replace(/^ws/, 'http'), base());
      const url = new URL(move(given.origin === server ? given.href.slice(server.length) : given.href), base());
      const isBackend =
        url.origin === origin && backends.some((path) => within(url.pathname, home + path.slice(1)) !== undefined);
      return isBackend && !isRequest(input) ? (server ?? origin) + url.pathname + url.search : undefined;
    });
}

/**
 * @param {Scope} scope
 * @param {{ toBackend: (url: any) => string | undefined, resolveSeen: (url: string) => string }} addresses
 */
export function moveSockets(scope, { toBackend, resolveSeen }) {
  wrap(scope, 'WebSocket', (native, [url, ...rest]) => {
    const moved = toBackend(url);
    return moved
      ? override(native(moved.replace('http', 'ws'), ...rest), { url: resolveSeen(`${url}`).replace(/^http/, 'ws') })
      : native(url, ...rest);
  });
}
