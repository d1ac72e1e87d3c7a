// All that today's game gets where it fits its address: a script inside each page, which hides the site's own names in
// storage. It loads nothing before the game, unless another build has written the saves.
import { restoreRoute } from './address/route.js';
import { attempt, bound, wrapResult } from './patch.js';
import { takeBasicStorage } from './saves/browser.js';
import { isUpToDate, keepKeys, labelOf, readNote, writeNote } from './saves/writer.js';
import { PREPARE_FILE, SWITCHER_BUTTON_FILE } from './site-files.js';
import { startChores } from './saves/backup-calls.js';
import { definePerennial, hasStarted } from './start/public-object.js';
import { takeScriptWriter } from './start/script-writer.js';
import { isolateNames } from './storage/names.js';
import { patchTodaysStorage } from './storage/todays.js';
import { isShared } from './urls.js';

const MARKER = 'data-perennial-prepare';

const scope = /** @type {Scope} */ (globalThis);
const config = /** @type {TodaysConfig} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));
const { site } = config;
const siteUrl = location.origin + site;
const game = { ...config, home: site, frozen: false, ...config.portal };

function start() {
  // 1. Take the browser's own objects.
  const storage = attempt(() => takeBasicStorage(scope));
  const matchInAnyCache = attempt(() => bound(scope.caches, 'match'));
  restoreRoute(bound(history, 'replaceState'), site);
  const installed = { document, game, storage, matchInAnyCache, uninstall() {} };
  definePerennial(scope, { ...game, home: site, site }, { installed });

  // 2. Prepare the saves, and then 3. patch. The page's own scripts wait for both.
  prepareSaves(storage, () => patch(storage));

  // A page's policy may forbid this.
  const loadSwitcher = () => import(siteUrl + SWITCHER_BUTTON_FILE).catch(() => {});
  if (config.switcher && (top === window || config.portal)) addEventListener('load', loadSwitcher);
}

/** @type {(storage: import('./saves/browser.js').BasicStorage | undefined, then: () => void) => void} */
function prepareSaves(storage, then) {
  const isReady = !storage || isUpToDate(readNote(storage.local, game.site), labelOf(game));
  if (isReady || !takeScriptWriter(scope)(site + PREPARE_FILE, MARKER)) return then();

  const tag = /** @type {HTMLScriptElement} */ (document.querySelector(`[${MARKER}]`));
  tag.onload = tag.onerror = (event) => {
    // The game runs all the same, so its saves must not pass for the earlier build's at the next visit.
    if (/** @type {Event} */ (event).type === 'error') {
      attempt(() => keepKeys(storage, game.site, labelOf(game)));
      writeNote(storage.local, game.site, { unprepared: labelOf(game) });
    }
    tag.remove();
    then();
  };
}

/** @param {import('./saves/browser.js').BasicStorage | undefined} storage */
function patch(storage) {
  isolateNames(scope, game);
  patchTodaysStorage(scope, game, storage);
  if (storage) startChores(game, storage.local);

  /** @param {ServiceWorkerRegistration} registration */
  const isSites = ({ scope: folder }) => folder.startsWith(siteUrl) && isShared(config, folder.slice(siteUrl.length));
  wrapResult(scope.ServiceWorkerContainer?.prototype, 'getRegistrations', (all) =>
    all.filter((/** @type {any} */ it) => !isSites(it)),
  );
}

// Games count and index their own scripts.
document.currentScript?.remove();
if (!hasStarted(scope)) start();
