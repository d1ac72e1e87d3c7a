// Runs first in the site's 404 page, and sends a route to the game that it belongs to.
import { isCarryingRoute, withRoute } from './address/route.js';
import { attempt } from './patch.js';
import { RUNTIME_FILE } from './site-files.js';
import { belongsToSite, previewFolder, within } from './urls.js';

const games = /** @type {RoutedGame[]} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));
const path = location.pathname;

/** @param {RoutedGame} game */
const isOwner = (game) => within(path, game.home) !== undefined && (game.frozen || !belongsToSite(game, path));

/**
 * The page that answers for this address, and the path that it is to have.
 * @param {RoutedGame} game
 */
function answerOf(game) {
  const route = within(path, game.home) ?? '';
  // Most hosts answer `/about` with `about.html`, and frameworks count on it.
  // The others add a slash if `about` is a folder too.
  const bare = route.replace(/\/$/, '');
  if (game.pages.includes(`${bare}.html`)) return { page: `${game.home}${bare}.html`, path: game.home + bare };
  const folder = route.slice(0, route.lastIndexOf('/') + 1);
  return game.onlyFolder === null || game.onlyFolder === folder ? { page: game.home + game.fallback, path } : undefined;
}

/**
 * The live preview that this address is in, taken to have the routes of today's game.
 * @type {(today: RoutedGame) => RoutedGame | undefined}
 */
function previewOf(today) {
  const folder = previewFolder(today, within(path, today.site) ?? '');
  if (!folder) return undefined;
  const home = `${today.site}${folder}/`;
  // The rest of the page may be the game's own, and must wait for the answer.
  const request = new XMLHttpRequest();
  request.open('HEAD', home + RUNTIME_FILE, false);
  request.send();
  return request.status === 200 ? { ...today, home } : undefined;
}

const owner = games.find(isOwner);
const preview = owner && !owner.frozen ? attempt(() => previewOf(owner)) : undefined;
const answer = owner && answerOf(preview ?? owner);
// If the game's page is missing too, this page is the answer.
if (answer && !isCarryingRoute()) {
  stop();
  // Firefox would keep this page for Back, in place of the game's earlier routes. It keeps none that listens for this.
  addEventListener('unload', () => {});
  location.replace(withRoute(answer.page, answer.path));
}
