// Holds the parser, and so all of a page's scripts, until something asynchronous is done.
//
// The parser waits for a placeholder script, whose `load` or `error` handler writes the next one. The page keeps its
// own order of scripts and events, and the browser goes on fetching them meanwhile.
import { attempt } from '../patch.js';
import { realHome, realSite } from '../portal.js';
import { BOOKKEEPING } from '../saves/namespace.js';
import { RUNTIME_FILE, WAIT_FILE } from '../site-files.js';

const PLACEHOLDER = 'data-perennial-wait';
/** A page that has used up these stops, waits in silence, and loads again. */
const MOST_REQUESTS = 16;
const MOST_BLOBS = 2000;
/** Its next load may use this many times more, so that even a browser that is always slow gets to the game. */
const PATIENCE_FACTOR = 4;
const PATIENCE_KEY = `${BOOKKEEPING}patience`;

/**
 * Tells whether the page can be held, which an XML page cannot.
 * @param {import('./browser.js').Browser} browser
 * @param {import('../saves/browser.js').BrowserStorage} storage
 * @param {Pick<SavingGame, 'home' | 'site' | 'address'>} game
 * @param {Promise<unknown>} waiting
 */
export function holdPage(browser, storage, game, waiting) {
  let isWaiting = true;
  const ended = Promise.allSettled([waiting]).then(() => (isWaiting = false));
  const sources = placeholderSources(browser, storage, game, ended);
  const patience = Number(storage.session.get(PATIENCE_KEY) ?? 1);
  storage.session.remove(PATIENCE_KEY);
  let pending = 0;

  function writePlaceholder() {
    pending += 1;
    return browser.writeScript(sources.next(), PLACEHOLDER);
  }

  function stopAndReload() {
    stop();
    attempt(() => storage.session.set(PATIENCE_KEY, `${patience * PATIENCE_FACTOR}`));
    void ended.then(() => location.reload());
  }

  /** @param {Event} event */
  function onPlaceholderDone(event) {
    if (!browser.hasAttribute(event.target, PLACEHOLDER)) return;
    event.stopImmediatePropagation();
    browser.remove(event.target);
    URL.revokeObjectURL(browser.srcOf(event.target));
    if (event.type === 'error') sources.avoidBlobs();
    pending -= 1;
    if (pending) return;
    if (!isWaiting) for (const type of ['load', 'error']) document.removeEventListener(type, onPlaceholderDone, true);
    else if (sources.areUsedUp(patience)) stopAndReload();
    else writePlaceholder();
  }

  if (!writePlaceholder()) return false;
  // WebKit does not stop for a script that it refuses, which shows when a second one gets into the page.
  if (sources.areBlobs() && navigator.vendor.startsWith('Apple')) writePlaceholder();
  const parsed = document.querySelectorAll(`[${PLACEHOLDER}]`);
  if (parsed.length > 1) {
    for (const script of parsed) browser.remove(script);
    pending = 0;
    sources.avoidBlobs();
    writePlaceholder();
  }
  for (const type of ['load', 'error']) document.addEventListener(type, onPlaceholderDone, true);
  return true;
}

/**
 * The best placeholder is one that the version's offline worker answers when the wait has `ended`. The next best is an
 * empty blob, which a policy may refuse. The last is an empty file of the site.
 * @param {import('./browser.js').Browser} browser
 * @param {import('../saves/browser.js').BrowserStorage} storage
 * @param {Pick<SavingGame, 'home' | 'site' | 'address'>} game
 * @param {Promise<unknown>} ended
 */
function placeholderSources(browser, storage, game, ended) {
  const [home, site] = [realHome(game), realSite(game)];
  const lock = FROZEN && navigator.locks && browser.loading.hasOfflineWorker(home) && `wait${performance.timeOrigin}`;
  if (lock) void storage.withLock(lock, () => ended);
  let areBlobs = !lock;
  let blobs = 0;
  let requests = 0;
  return {
    areBlobs: () => areBlobs,
    avoidBlobs: () => void (areBlobs = false),
    /** @param {number} patience */
    areUsedUp: (patience) => blobs >= MOST_BLOBS * patience || requests >= MOST_REQUESTS * patience,
    /**
     * Each has an address of its own. A script from the browser's memory would run at once, and let nothing else
     * happen.
     */
    next() {
      if (areBlobs) {
        blobs += 1;
        return URL.createObjectURL(new Blob([], { type: 'text/javascript' }));
      }
      requests += 1;
      return lock ? `${home}${RUNTIME_FILE}?${lock}-${requests}` : `${site}${WAIT_FILE}?${Date.now()}-${requests}`;
    },
  };
}

/**
 * If the offline worker has just gone, the host answers for such a placeholder with the runtime itself.
 * @param {Element | null} script
 */
export const isPlaceholder = (script) => !!script?.hasAttribute(PLACEHOLDER);
