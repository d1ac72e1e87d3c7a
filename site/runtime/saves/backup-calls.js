// What every game's page has of its backups. The work is done by `in-game.js`, which loads when it is needed.
import { origin } from '../origin.js';
import { realSite } from '../portal.js';
import { BACKUPS_FILE } from '../site-files.js';
import { choresKey } from './chores.js';

/** @type {(site: string, task: 'list' | 'restore' | 'doChores' | 'makeWay', id?: unknown) => Promise<any>} */
export async function callBackups(site, task, id) {
  await import(origin + site + BACKUPS_FILE);
  return /** @type {Scope} */ (globalThis).perennial.installed.backups[task](id);
}

/** @type {(game: SavingGame, local: import('./area.js').Area) => void} */
export function startChores(game, local) {
  if (local.get(choresKey(game.home))) callBackups(realSite(game), 'doChores').catch(() => {});
}
