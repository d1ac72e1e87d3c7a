// Holds today's page while the saves that another build left are put away.
import { prepareRoot } from '../saves/snapshots.js';
import { writeNote } from '../saves/writer.js';
import { holdPage } from './hold.js';

/** How long today's game waits for a database that does not answer. */
const LONGEST_WAIT_MS = 30_000;

/**
 * @type {(browser: import('./browser.js').Browser, site: string, label: import('../saves/writer.js').Label) => void}
 */
export function prepareTodaysSaves(browser, site, label) {
  const { storage } = browser;
  const preparing = storage && prepareRoot(storage, site, label);
  if (!preparing) return;
  askToPersist();
  const doneOrTooLate = new Promise((resolve) => {
    // From then on the saves are this build's, snapshot or not.
    const timer = setTimeout(() => resolve(writeNote(storage.local, site, label)), LONGEST_WAIT_MS);
    void preparing.finally(() => resolve(clearTimeout(timer)));
  });
  holdPage(browser, storage, { home: site, site }, doneOrTooLate);
}

/**
 * Asks the browser to keep the site's storage when the disk runs low, unless it would ask the player, as Firefox does.
 */
export function askToPersist() {
  if (top !== window || navigator.userAgent.includes('Firefox')) return;
  addEventListener('load', () => navigator.storage?.persist?.().catch(() => {}));
}
