// Run by `check` in a page that has no runtime, before and after it plays a version.

/** A key that the runtime shows to no game, so that only a `clear()` which escaped it erases it. */
const CANARY = 'perennial_-__canary';
const AREAS = { localStorage, sessionStorage };

Object.assign(globalThis, {
  storageAudit: {
    plant() {
      for (const area of Object.values(AREAS)) area.setItem(CANARY, '');
      return [];
    },

    /** Says what was done to anything that belongs to no version. */
    async inspect() {
      const files = [];
      for await (const name of /** @type {any} */ (await navigator.storage.getDirectory()).keys()) files.push(name);
      const names = {
        'localStorage key': Object.keys(localStorage),
        'sessionStorage key': Object.keys(sessionStorage),
        database: (await indexedDB.databases()).map(({ name = '' }) => name),
        cache: await caches.keys(),
        file: files,
      };
      const written = Object.entries(names).flatMap(([kind, all]) =>
        all.filter((name) => !name.startsWith('perennial_')).map((name) => `wrote the ${kind} ${JSON.stringify(name)}`),
      );
      const cleared = Object.entries(AREAS).filter(([, area]) => area.getItem(CANARY) === null);
      return [...written, ...cleared.map(([name]) => `cleared all of ${name}`)];
    },
  },
});
