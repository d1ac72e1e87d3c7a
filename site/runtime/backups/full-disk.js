// Notices when a game's write to a cache or a file finds no room. The browser does not tell the real quota beforehand.
// A database may be written before this has loaded, so `storage/watching.js` sees to those.
import { wrap } from '../patch.js';

/** @type {(scope: Scope, onFull: () => unknown) => void} */
export function onFullDisk(scope, onFull) {
  /** @param {any} error */
  const notice = (error) => error?.name === 'QuotaExceededError' && onFull();
  for (const owner of [scope.Cache, scope.FileSystemWritableFileStream]) {
    wrap(owner?.prototype, ['put', 'add', 'addAll', 'write', 'close'], (native, args) =>
      native(...args).catch((/** @type {unknown} */ error) => {
        notice(error);
        throw error;
      }),
    );
  }
}
