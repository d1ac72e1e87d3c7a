// `window.perennial`, which games rely on. `docs/isolation.md` lists its fields.
import { redefine } from '../patch.js';
import { callBackups } from '../saves/backup-calls.js';

/**
 * @param {Scope} scope
 * @param {Pick<Config, 'version' | 'frozen' | 'home' | 'site' | 'app' | 'settings'>} config
 * @param {Record<string, unknown>} hidden Fields for the runtime's own use, which a game does not list.
 */
export function definePerennial(scope, { version, frozen, home, site, app, settings }, hidden) {
  const appId = `${app}/${version ?? ''}${frozen ? '' : '/today'}`;
  const saves = {
    list: () => callBackups(site, 'list'),
    restore: (/** @type {unknown} */ id) => callBackups(site, 'restore', id),
  };
  const perennial = { version, frozen, base: home, site, appId, settings, saves };
  for (const [name, value] of Object.entries(hidden)) Object.defineProperty(perennial, name, { value });
  redefine(scope, 'perennial', { value: perennial });
}

/**
 * A page has the script twice when its game fetches another page and puts that into it.
 * @param {Scope} scope
 */
export const hasStarted = (scope) => !!scope.perennial?.installed;
