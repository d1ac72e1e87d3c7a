// `window.perennial`, which games rely on. `docs/isolation.md` lists its fields.
import { redefine } from '../patch.js';

/**
 * @param {Scope} scope
 * @param {Pick<Config, 'version' | 'frozen' | 'home' | 'site' | 'app' | 'settings'>} config
 * @param {Record<string, unknown>} hidden Fields for the runtime's own use, which a game does not list.
 */
export function definePerennial(scope, { version, frozen, home, site, app, settings }, hidden) {
  const appId = `${app}/${version ?? ''}${frozen ? '' : '/today'}`;
  const perennial = { version, frozen, base: home, site, appId, settings };
  for (const [name, value] of Object.entries(hidden)) Object.defineProperty(perennial, name, { value });
  redefine(scope, 'perennial', { value: perennial });
}

/**
 * A page has the script twice when its game fetches another page and puts that into it.
 * @param {Scope} scope
 */
export const hasStarted = (scope) => !!scope.perennial?.installed;
