// All that a page keeps in memory of a frozen version's saves.
import { followAddress } from './address-names.js';
import { LONGEST_LIFE_MS, cookieJar, splitPair } from './cookie-jar.js';
import { loadVersion } from './hand-over.js';
import { prefixOf } from './namespace.js';
import { noteOfReceiving, receivedBy } from './received.js';
import { openRecords } from './records.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {{ items: import('./records.js').Records, cookies: import('./records.js').Records }} VersionRecords */

/** @type {(browser: BrowserStorage, game: Pick<Config, 'home' | 'site'>) => VersionRecords} */
export const openVersion = (browser, { home, site }) => ({
  items: openRecords(browser, site, prefixOf(home)),
  cookies: openRecords(browser, site, `${prefixOf(home)}cookies`),
});

/** @type {(browser: BrowserStorage, config: Config, records: VersionRecords) => Promise<void>} */
export async function prepareVersion(browser, config, records) {
  await Promise.all([loadVersion(browser, config, records.items), records.cookies.load()]);
  await followAddress(browser, config, records.items);
  setHandedOverCookies(browser, config.home, records);
}

/** @type {(browser: BrowserStorage, home: string, records: VersionRecords) => void} */
function setHandedOverCookies(browser, home, { items, cookies }) {
  const received = receivedBy(items);
  if (!received.cookies.length) return;
  const jar = cookieJar(browser, home, cookies);
  const own = jar.visibleAt(home).map(({ name }) => name);
  for (const { name, value } of received.cookies.map(splitPair)) {
    if (!own.includes(name)) jar.set({ name, value, path: home, expires: Date.now() + LONGEST_LIFE_MS });
  }
  items.write(noteOfReceiving(items, { ...received, cookies: [] }));
}
