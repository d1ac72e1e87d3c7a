// Keeps apart everything that an origin holds by name: databases, caches, channels, locks and files.
import { namespace, prefixOf } from './namespace.js';
import { override, redefine, wrap, wrapArgument, wrapGetter, wrapResult } from './patch.js';

/** @type {(scope: Scope, config: Config) => void} */
export function isolateNames(scope, config) {
  const { hide, show, showAll, showNamed } = namespace(config);
  const prototypeOf = (/** @type {string} */ name) => scope[name]?.prototype;
  for (const kind of ['IDBDatabase', 'BroadcastChannel', 'Lock', 'StorageBucket']) wrapGetter(prototypeOf(kind), 'name', show);

  wrapArgument(prototypeOf('IDBFactory'), 'open deleteDatabase', hide);
  wrapResult(prototypeOf('IDBFactory'), 'databases', showNamed);

  wrapArgument(scope, 'BroadcastChannel', hide);
  wrapArgument(prototypeOf('LockManager'), 'request', hide);
  wrapResult(prototypeOf('LockManager'), 'query', ({ held, pending }) => ({ held: showNamed(held), pending: showNamed(pending) }));

  for (const owner of [prototypeOf('CacheStorage'), prototypeOf('StorageBucketManager')]) {
    wrapArgument(owner, 'open has delete', hide);
    wrapResult(owner, 'keys', showAll);
  }
  // Left alone, it would search every version's caches.
  wrap(prototypeOf('CacheStorage'), 'match', async (native, [request, options], self) => {
    for (const name of options?.cacheName === undefined ? await self.keys() : [options.cacheName]) {
      const response = await native(request, { ...options, cacheName: hide(name) });
      if (response) return response;
    }
    return undefined;
  });

  const directory = prototypeOf('FileSystemDirectoryHandle');
  if (FROZEN) {
    wrapResult(prototypeOf('StorageManager'), 'getDirectory', async (root) =>
      override(await root.getDirectoryHandle(prefixOf(config.home), { create: true }), { name: '' }),
    );
  } else if (directory) {
    wrap(directory, 'entries keys values', async function* (native) {
      for await (const entry of native()) if (show(entry.name ?? (entry.at(1)?.name || entry)) !== undefined) yield entry;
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
