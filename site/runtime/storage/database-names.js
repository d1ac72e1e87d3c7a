// Firefox before 126 cannot list databases, so a snapshot goes by the names that today's game has opened.
import { attempt, descriptor, wrapArgument } from '../patch.js';
import { DATABASE_NAMES } from '../saves/namespace.js';

/** @param {Scope} scope */
export const cannotListDatabases = ({ indexedDB }) => indexedDB && !descriptor(indexedDB, 'databases');

/** @type {(scope: Scope, local: import('../saves/area.js').Area) => void} */
export function noteDatabaseNames(scope, local) {
  if (!cannotListDatabases(scope)) return;
  wrapArgument(scope.IDBFactory.prototype, 'open', (name) => {
    const names = new Set([...JSON.parse(local.get(DATABASE_NAMES) ?? '[]'), `${name}`]);
    attempt(() => local.set(DATABASE_NAMES, JSON.stringify([...names])));
    return name;
  });
}
