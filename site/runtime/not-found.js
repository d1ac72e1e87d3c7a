// Runs first in the site's 404 page, and sends a route to the game that it belongs to.
import { isCarryingRoute, withRoute } from './address/route.js';
import { belongsToSite, within } from './urls.js';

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

const owner = games.find(isOwner);
const answer = owner && answerOf(owner);
// If the game's page is missing too, this page is the answer.
if (answer && !isCarryingRoute()) {
  stop();
  // Firefox would keep this page for Back, in place of the game's earlier routes. It keeps none that listens for this.
  addEventListener('unload', () => {});
  location.replace(withRoute(answer.page, answer.path));
}
