// The runtime: the first script of every page and worker on the site.
import { handOver } from './hand-over.js';
import { install } from './install.js';
import { attempt } from './patch.js';
import { showSwitcher } from './switcher.js';
import { loadWorkerScript } from './workers.js';

const scope = /** @type {Scope} */ (globalThis);
const config = PERENNIAL_CONFIG;

function startInPage() {
  const tag = document.currentScript;
  // Games count and index their own scripts.
  tag?.remove();
  const earlier = scope.perennial?.installed;
  if (earlier?.document === document) return;
  // A frame keeps its window when it leaves the blank page, and with it the patches of its parent.
  earlier?.uninstall();

  // A page may be older than this file when a service worker has kept it, so it names its own version.
  if (!FROZEN) config.version = tag?.dataset.version ?? config.version;
  const frozenNames = FROZEN ? [] : tag?.dataset.frozen?.split(' ');
  install(scope, config, frozenNames ? attempt(() => handOver(scope, config, frozenNames)) : {});
  if (config.switcher && top === window) addEventListener('load', () => setTimeout(showSwitcher, 0, config));
}

function startInWorker() {
  const launch = attempt(() => JSON.parse(decodeURIComponent(location.search.slice(1))));
  // Anyone can write this address, so it starts only this site's scripts, and never a service worker.
  if (launch && (scope.registration || !launch.script.startsWith(`${origin}/`))) return;
  install(scope, config, launch);
  if (launch) loadWorkerScript(scope, launch);
}

if (scope.document) startInPage();
else startInWorker();
