// A browser goes on running a service worker whose file is gone, as after `remove` or when a site leaves Perennial.

/**
 * Some hosts answer a missing file with a page, or 403.
 * @param {string} worker
 */
export async function hasLeftSite(worker) {
  const { status, headers } = await fetch(worker, { method: 'HEAD', cache: 'no-store' });
  return [403, 404, 410].includes(status) || (status === 200 && !!headers.get('content-type')?.includes('html'));
}

/** Unregisters this worker if its file has left the site, and tells whether it did. */
export async function retireIfGone() {
  const isGone = await hasLeftSite(location.href).catch(() => false);
  return isGone && /** @type {Scope} */ (globalThis).registration.unregister();
}
