// Everything that keeps a game's requests in its folder, and shows it the address that it was built for.
import { anythingMoves } from '../urls.js';
import { hidesAddress } from './addresses.js';
import { moveSockets } from './backends.js';
import { moveContent } from './content.js';
import { moveAttributes } from './elements.js';
import { restoreFetchedFiles } from './fetched-files.js';
import { defineHooks } from './hooks.js';
import { reportSeenUrls } from './reported-urls.js';
import { moveNavigation, moveRequests, moveScriptRequests } from './requests.js';
import { shareRealLinks } from './sharing.js';
import { moveStyles } from './styles.js';

/**
 * @param {Scope} scope
 * @param {Config} config
 * @param {import('./addresses.js').Addresses} addresses
 * @param {import('./rewriting.js').Rewriting} rewriting
 * @param {boolean} hasOtherBase Whether relative URLs must be resolved here, as in a worker that the runtime's file
 * started.
 */
export function moveAddresses(scope, config, addresses, rewriting, hasOtherBase) {
  const moves = anythingMoves(config);
  restoreFetchedFiles(scope, rewriting.fetched);
  if (moves || hasOtherBase) {
    moveRequests(scope, addresses, rewriting.integrity);
    moveScriptRequests(scope, (url) =>
      /^(blob|data):/.test(`${url}`) ? addresses.trust(url, rewriting.specifier(`${url}`)) : addresses.toReal(url),
    );
    if (FROZEN && config.backends.length) moveSockets(scope, addresses);
  }
  // Even where nothing moves, a service worker may have kept a page that an earlier deploy edited.
  defineHooks(scope, config, addresses, rewriting);
  if (moves && scope.document) {
    moveNavigation(scope, addresses, rewriting.blobs);
    moveAttributes(scope, addresses, rewriting);
    moveContent(scope, addresses, rewriting);
    moveStyles(scope, rewriting);
  }
  if (hidesAddress(config)) {
    reportSeenUrls(scope, addresses);
    if (scope.document) shareRealLinks(scope, addresses);
  }
}
