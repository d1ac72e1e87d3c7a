// Keeps apart everything that an origin holds by name: databases, caches, channels, locks and files.
import { override, redefine, wrap, wrapArgument, wrapGetter, wrapResult } from '../patch.js';
import { namespace, prefixOf } from '../saves/namespace.js';

/** @type {(scope: Scope, config: Pick<Config, 'home' | 'frozen'>) => void} */
export function isolateNames(scope, config) {
  const { toStored, toOwn, ownNames, ownItems } = namespace(config);
  const prototypeOf = (/** @type {string} */ name) => scope[name]?.prototype;
  for (const kind of ['IDBDatabase', 'StorageBucket']) wrapGetter(prototypeOf(kind), 'name', toOwn);

  wrapArgument(prototypeOf('IDBFactory'), ['open', 'deleteDatabase'], toStored);
  wrapResult(prototypeOf('IDBFactory'), 'databases', ownItems);

  if (FROZEN) {
    for (const kind of ['BroadcastChannel', 'Lock']) wrapGetter(prototypeOf(kind), 'name', toOwn);
    wrapArgument(scope, 'BroadcastChannel', toStored);
    wrapArgument(prototypeOf('LockManager'), 'request', toStored);
  }
  wrapResult(prototypeOf('LockManager'), 'query', ({ held, pending }) => ({
    held: ownItems(held),
    pending: ownItems(pending),
  }));

  for (const owner of [prototypeOf('CacheStorage'), prototypeOf('StorageBucketManager')]) {
    wrapArgument(owner, ['open', 'has', 'delete'], toStored);
    wrapResult(owner, 'keys', ownNames);
  }
  // Left alone, it would search every version's caches.
  wrap(prototypeOf('CacheStorage'), 'match', async (native, [request, options], self) => {
    for (const name of options?.cacheName === undefined ? await self.keys() : [options.cacheName]) {
      const response = await native(request, { ...options, cacheName: toStored(name) });
      if (response) return response;
    }
    return undefined;
  });

  const directory = prototypeOf('FileSystemDirectoryHandle');
  if (FROZEN) {
    wrapResult(prototypeOf('StorageManager'), 'getDirectory', async (root) =>
      override(await root.getDirectoryHandle(prefixOf(config.home), { create: true }), { name: '' }),
    );
  } else if (directory?.entries) {
    wrap(directory, ['entries', 'keys', 'values'], async function* (native) {
      for await (const entry of native()) {
        const name = typeof entry === 'string' ? entry : Array.isArray(entry) ? entry[0] : entry.name;
        if (toOwn(name) !== undefined) yield entry;
      }
    });
    redefine(directory, Symbol.asyncIterator, { value: directory.entries });
    // Removing the root would take the frozen versions' folders with it.
    wrap(directory, 'remove', async (native, [options], self) => {
      if (self.name) return native(options);
      for await (const name of self.keys()) await self.removeEntry(name, { recursive: true });
      return undefined;
    });
  }
}
