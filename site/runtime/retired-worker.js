// This game no longer has a service worker here. Browsers that still run the old one find this
// script in its place, which unregisters itself and reloads the pages that the old one served.
{
  const worker = /** @type {Scope} */ (globalThis);
  // Any code of the old worker that follows must not hear of either event.
  addEventListener('install', (event) => {
    event.stopImmediatePropagation();
    worker.skipWaiting();
  });
  addEventListener('activate', (/** @type {any} */ event) => {
    event.stopImmediatePropagation();
    const retire = async () => {
      await worker.registration.unregister();
      for (const client of await worker.clients.matchAll({ type: 'window' }))
        client.navigate(client.url).catch(() => {});
    };
    event.waitUntil(retire());
  });
}
