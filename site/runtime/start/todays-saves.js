// Holds today's page while the saves that another build left are backed up.
import { prepareRoot } from '../backups/root.js';
import { holdPage } from './hold.js';

/** @type {(browser: import('./browser.js').Browser, game: SavingGame) => void} */
export function prepareTodaysSaves(browser, game) {
  const { storage } = browser;
  const preparing = storage && prepareRoot(storage, game);
  if (!preparing) return;
  askToPersist();
  holdPage(browser, storage, game, preparing);
}

/**
 * Asks the browser to keep the site's storage when the disk runs low, unless it would ask the player, as Firefox does.
 */
export function askToPersist() {
  if (top !== window || navigator.userAgent.includes('Firefox')) return;
  addEventListener('load', () => navigator.storage?.persist?.().catch(() => {}));
}
