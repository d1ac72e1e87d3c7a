// The site's origin. The global of that name is "null" in a sandboxed frame, and a game may have one of its own.

function findOrigin() {
  const scope = /** @type {Scope} */ (globalThis);
  // The small script of today's game is only ever in a page of the site.
  if (IN_PAGE || scope.location.protocol.startsWith('http')) return scope.location.origin;
  if (scope.origin !== 'null') return scope.origin;
  // A page that a script made has its maker's base, and a worker is told.
  return scope.document ? new URL(scope.document.baseURI).origin : (PERENNIAL_CONFIG.origin ?? scope.origin);
}

export const origin = findOrigin();
