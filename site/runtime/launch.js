// A worker gets the runtime by being started from the runtime's own file, whose query tells it what to load.
import { origin } from './origin.js';
import { attempt } from './patch.js';
import { RUNTIME_FILE } from './site-files.js';

/**
 * @typedef {object} Launch
 * @property {string} script
 * @property {boolean} isModule
 * @property {boolean} [isolated] Whether the script must come with isolation headers, which the guard then adds.
 */

/**
 * Tabs find a shared worker by its address, so this must be the same in all of them.
 * @type {(home: string, launch: Omit<Launch, 'isolated'>) => string}
 */
export function launchAddress(home, launch) {
  const isolated = crossOriginIsolated || undefined;
  return `${origin}${home}${RUNTIME_FILE}?${encodeURIComponent(JSON.stringify({ ...launch, isolated }))}`;
}

/** @type {(address: string) => Launch | undefined} */
export const launchOf = (address) => attempt(() => JSON.parse(decodeURIComponent(address.split('?')[1])));
