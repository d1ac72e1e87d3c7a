// On a portal a site's path changes with each upload, it plays in another site's frame, and a folder has no index page.
import { attempt } from './patch.js';

/**
 * `config` with the paths that its saves are stored under.
 * @type {<T extends { portal?: Portal }>(config: T) => T & { address?: string }}
 */
export const asStored = (config) => ({ ...config, ...config.portal });

/** @param {Pick<SavingGame, 'site' | 'address'>} game */
export const realSite = ({ site, address }) => address ?? site;

/** @param {Pick<SavingGame, 'site' | 'home' | 'address'>} game */
export const realHome = (game) => realSite(game) + game.home.slice(game.site.length);

/** @param {Pick<SavingGame, 'site' | 'address'>} game */
export const isOnPortal = (game) => realSite(game) !== game.site;

/**
 * Whether this is the game's page, and no frame inside that.
 * @param {boolean} mayBeFramed
 */
export const isOutermost = (mayBeFramed) =>
  top === window || (mayBeFramed && !attempt(() => /** @type {any} */ (parent).perennial));

/** @param {string} url */
export const withIndexPage = (url) => url.replace(/^[^?#]*\/(?=$|[?#])/, '$&index.html');

/** @param {string} url */
export const withoutIndexPage = (url) => url.replace(/^([^?#]*\/)index\.html(?=$|[?#])/, '$1');
