// The whole runtime: the first script of each page and worker of a frozen version, and of today's game if it has to
// move. Where it need not, its pages have `today.js` instead.
import { restoreRoute } from './address/route.js';
import { launchOf } from './launch.js';
import { reportLoadedFiles, takeLoading } from './offline/report.js';
import { keepWaysIn } from './offline/ways-in.js';
import { origin } from './origin.js';
import { attempt } from './patch.js';
import { asStored } from './portal.js';
import { startChores } from './saves/backup-calls.js';
import { countPlay } from './saves/play-time.js';
import { takeBrowser } from './start/browser.js';
import { prepareFrozenSaves } from './start/frozen-saves.js';
import { isPlaceholder } from './start/hold.js';
import { patch } from './start/patches.js';
import { hasStarted } from './start/public-object.js';
import { stopPage } from './start/stop.js';
import { reloadIsolated } from './start/threads.js';
import { prepareTodaysSaves } from './start/todays-saves.js';
import { showSwitcher } from './switcher/button.js';
import { loadWorkerScript } from './workers.js';

const scope = /** @type {Scope} */ (globalThis);
const runtime = perennialRuntime.toString();

/** @param {Config} config */
const isKeptOffline = (config) => FROZEN && !config.keepsServiceWorker && !config.portal;

/** @param {Config} config */
function startPage(config) {
  // 1. Take the browser's own objects.
  const browser = takeBrowser(scope);
  restoreRoute(browser.replaceState, config.home);
  if (reloadIsolated(browser.storage, config)) return;

  // 2. Prepare the saves. The page's own scripts wait until that is done.
  const game = asStored(config);
  const saves = FROZEN ? prepareFrozenSaves(browser, game, runtime) : undefined;
  if (!FROZEN) prepareTodaysSaves(browser, game);

  // 3. Patch.
  patch(scope, config, { runtime, storage: browser.storage, saves, workerScript: undefined });

  if (isKeptOffline(config)) attempt(() => reportLoadedFiles(browser.loading, config.home));
  if (FROZEN && !config.portal) keepWaysIn(browser.loading, config);
  const { storage } = browser;
  // The page is parsed only once its saves are ready, and with them the list of chores.
  if (storage) addEventListener('DOMContentLoaded', () => startChores(game, storage.local));
  if (FROZEN && storage) countPlay(scope, storage.local, game.home);
  if (config.switcher) addEventListener('load', () => setTimeout(() => showSwitcher(config, browser)));
}

/** @param {Config} config */
function startWorker(config) {
  const launch = launchOf(location.href);
  // Anyone can write this address, so it starts only this site's scripts, and never a service worker.
  if (launch && (scope.registration || !launch.script.startsWith(`${origin}/`))) return;
  const loading = takeLoading(scope);
  const addresses = patch(scope, config, {
    runtime,
    storage: undefined,
    saves: undefined,
    workerScript: launch?.script,
  });
  if (isKeptOffline(config)) attempt(() => reportLoadedFiles(loading, config.home));
  if (launch) loadWorkerScript(scope, launch, addresses);
}

/**
 * A service worker may keep today's page for longer than this file, so the page's tag names the page's own code.
 * @type {(config: Config, tag: HTMLOrSVGScriptElement | null) => Config}
 */
function configForPage(config, tag) {
  if (FROZEN || !tag) return config;
  // Pages of storage format 1 had `data-frozen` and no build. Those that a script makes have neither.
  const build = tag.getAttribute('data-build') ?? (tag.hasAttribute('data-frozen') ? 'earlier' : config.release.build);
  const release =
    build === config.release.build ? config.release : { build, commit: null, number: null, tagged: false, tag: null };
  return { ...config, release, version: tag.getAttribute('data-version') ?? config.version };
}

if (!scope.document) {
  startWorker(PERENNIAL_CONFIG);
} else if (!isPlaceholder(document.currentScript)) {
  const tag = document.currentScript;
  // Games count and index their own scripts.
  tag?.remove();
  try {
    if (!hasStarted(scope)) startPage(configForPage(PERENNIAL_CONFIG, tag));
  } catch (error) {
    // Without the runtime an old game would write over today's saves.
    if (FROZEN) stopPage(`its saves could not be kept apart from the other versions'. Try a newer browser. (${error})`);
    throw error;
  }
}
