// Which cards can be played without the network, and each card's buttons for keeping its version.
import { attempt } from '../patch.js';
import { offerCopy } from '../offline/buttons.js';
import { forget } from '../offline/keeping.js';
import { needsNetwork, watchSite } from '../offline/reachable.js';
import { reportLoadedFiles, takeLoading } from '../offline/report.js';
import { hasLeftSite } from '../offline/retiring.js';
import { cachePrefix } from '../offline/store.js';
import { putUpSignposts } from '../offline/ways-in.js';
import { inWords } from '../saves/sizes.js';
import { WORKER_FILE } from '../site-files.js';

const { site, versions, signposts } =
  /** @type {{ site: string, versions: OfflineConfig[], signposts: Signpost[] }} */ (
    /** @type {unknown} */ (PERENNIAL_CONFIG)
  );
const GALLERY = `${site}versions/`;
const loading = takeLoading(globalThis);

/** @type {(name: string, value: string) => HTMLElement | undefined} */
const marked = (name, value) =>
  [.../** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll(`[${name}]`))].find(
    (it) => it.getAttribute(name) === value,
  );

async function markLinks() {
  const device = { ...loading, match: caches.match.bind(caches) };
  for (const link of /** @type {NodeListOf<HTMLAnchorElement>} */ (document.querySelectorAll('.card a[href]'))) {
    const isOffline = () => document.body.hasAttribute('data-offline');
    const home = site + (signposts.find(({ folder }) => link.pathname.startsWith(site + folder))?.folder ?? '');
    link.ariaDisabled = isOffline() && (await needsNetwork(device, home, link.pathname)) && isOffline() ? 'true' : null;
  }
}

/** @type {(home: string) => string[]} */
const namesOf = (home) => signposts.filter(({ folder }) => site + folder === home).map(({ name }) => name);

/** A version that has left the site would hold its room for ever. This page may be an old copy, so it asks. */
async function forgetRemoved() {
  const homes = (await caches.keys())
    .filter((name) => name.startsWith(cachePrefix()))
    .map((name) => name.split(' ')[1]);
  const isOurs = (/** @type {string} */ home) => home !== GALLERY && home.replace(/[^/]+\/$/, '') === site;
  for (const home of homes.filter(isOurs))
    if (!versions.some((game) => game.home === home) && (await hasLeftSite(home + WORKER_FILE))) await forget(home);
}

if (attempt(() => navigator.serviceWorker && caches)) {
  reportLoadedFiles(loading, GALLERY);
  void putUpSignposts(loading, site, namesOf(GALLERY));
  for (const game of versions) {
    const [button, status] = [marked('data-keep-offline', game.home), marked('data-offline-status', game.home)];
    const card = { status: status ?? document.createElement('p'), inWords, names: namesOf(game.home), markLinks };
    if (button) offerCopy(game, { ...card, button }).catch(console.warn);
  }
  const showOffline = (/** @type {boolean} */ isOffline) => {
    document.body.toggleAttribute('data-offline', isOffline);
    return markLinks();
  };
  // Firefox would hold back the page's load until the site had answered.
  addEventListener('load', () => setTimeout(() => watchSite(site, showOffline, () => true)));
  forgetRemoved().catch(() => {});
  addEventListener(
    'click',
    (event) => /** @type {Element} */ (event.target).closest('a[aria-disabled]') && event.preventDefault(),
  );
}
