// A route has no file. On a host with no rules the site's 404 page answers for it, and passes it to the
// game's page in the hash. There the runtime puts it back before the game runs.
import { attempt } from '../patch.js';

const MARK = '#perennial-route=';

export const isCarryingRoute = () => location.hash.startsWith(MARK);

/**
 * The address of `page` that carries `path`, with this page's query, hash and state.
 * @type {(page: string, path: string) => string}
 */
export function withRoute(page, path) {
  const route = path + location.search + location.hash;
  const carried = attempt(() => JSON.stringify([route, history.state])) ?? JSON.stringify([route]);
  return page + MARK + encodeURIComponent(carried);
}

/** @type {(replaceState: History['replaceState'], home: string) => void} */
export function restoreRoute(replaceState, home) {
  if (!isCarryingRoute()) return;
  attempt(() => {
    const [route, state = null] = JSON.parse(decodeURIComponent(location.hash.slice(MARK.length)));
    if (new URL(route, location.href).href.startsWith(location.origin + home)) replaceState(state, '', route);
  });
}
