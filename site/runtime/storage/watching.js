// Notes which names a game uses, has backups give way when its database finds no room, and stops its writes when its
// saves are changed from elsewhere.
import { wrap, wrapArgument } from '../patch.js';
import { realSite } from '../portal.js';
import { callBackups } from '../saves/backup-calls.js';
import { hearOfChanges } from '../saves/other-tabs.js';
import { nameNoter } from '../saves/used-names.js';

/**
 * Gives the game's `localStorage`, which is `view` but for that.
 * @type {(scope: Scope, game: SavingGame, browser: import('../saves/browser.js').BasicStorage, view: StorageView)
 *   => StorageView}
 */
export function watchGame(scope, game, browser, view) {
  const noteName = nameNoter(browser, game.home);
  /** @type {(kind: string, name: unknown) => any} */
  function used(kind, name) {
    noteName(`${kind} ${name}`);
    return name;
  }
  wrapArgument(scope.IDBFactory?.prototype, ['open', 'deleteDatabase'], (name) => used('database', name));
  wrapArgument(scope.FileSystemDirectoryHandle?.prototype, ['getFileHandle', 'getDirectoryHandle'], (name, folder) =>
    folder.name ? name : used('file', name),
  );
  wrap(scope.IDBDatabase?.prototype, 'transaction', (native, args, database) => {
    const transaction = native(...args);
    // The vault has no name here. A frozen game's saves go there too, but else only backups.
    const isFull = () => (FROZEN || database.name) && transaction.error?.name === 'QuotaExceededError';
    transaction.addEventListener('abort', () => isFull() && callBackups(realSite(game), 'makeWay').catch(() => {}));
    return transaction;
  });
  let isStopped = false;
  hearOfChanges(game, () => (isStopped = true));

  // A game that has listed the keys may read other projects' too.
  let hasListed = false;
  /** @type {Set<string>} */
  const keys = new Set();
  /** @param {string} key */
  function usedKey(key) {
    if (!keys.has(key)) keys.add(used('key', key));
    return key;
  }
  return {
    ...view,
    keys() {
      hasListed = true;
      return view.keys();
    },
    get: (key) => view.get(hasListed ? key : usedKey(key)),
    set: (key, value) => isStopped || view.set(usedKey(key), value),
    remove: (key) => isStopped || view.remove(usedKey(key)),
    clear: () => isStopped || view.clear(),
  };
}
