// All that a page keeps in memory of a frozen version's saves.
import { noteFrozenBuild } from '../backups/ledger.js';
import { withBackups } from '../backups/store.js';
import { setChore } from '../saves/chores.js';
import { LONGEST_LIFE_MS, cookieJar } from '../saves/cookie-jar.js';
import { prefixOf } from '../saves/namespace.js';
import { playTime } from '../saves/play-time.js';
import { Note } from '../saves/record-format.js';
import { openRecords } from '../saves/records.js';
import { labelOf } from '../saves/writer.js';
import { followAddress } from './address-names.js';
import { loadVersion } from './hand-over.js';
import { aboutVersion, backUp, heldIn, writerOf } from './own-saves.js';
import { noteOfReceiving, receivedBy } from './received.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../saves/records.js').Records} Records */
/** @typedef {{ items: Records, cookies: Records }} VersionRecords */

/** @type {(browser: BrowserStorage, game: Pick<Config, 'home' | 'site'>) => VersionRecords} */
export const openVersion = (browser, { home, site }) => ({
  items: openRecords(browser, site, prefixOf(home)),
  cookies: openRecords(browser, site, `${prefixOf(home)}cookies`),
});

/**
 * Fails if any of the saves cannot be read, and then the game must not start.
 * @type {(browser: BrowserStorage, config: Config, records: VersionRecords, options?: { skipsHandOver: boolean })
 *   => Promise<void>}
 */
export async function prepareVersion(browser, config, records, { skipsHandOver } = { skipsHandOver: false }) {
  const { items, cookies } = records;
  await Promise.all([cookies.load(), skipsHandOver ? items.load() : loadVersion(browser, config, items)]);
  await noteWriter(browser, config, items);
  await followAddress(browser, config, items);
  setHandedOverCookies(browser, config.home, records);
  if (!config.preview) noteParting(browser, config, items);
}

/**
 * Another release may be frozen under the same name, and its saves are backed up first as the root's are.
 * @type {(browser: BrowserStorage, config: Config, records: Records) => Promise<void>}
 */
async function noteWriter(browser, config, records) {
  const { site, release, preview } = config;
  const isOtherBuild = writerOf(config, records).build !== release.build;
  if (preview || (records.get(Note.writer) && !isOtherBuild)) return;
  if (isOtherBuild) {
    const about = { ...aboutVersion(config, records), next: labelOf(config), reason: /** @type {const} */ ('update') };
    const backingUp = withBackups(browser, site, () => backUp(browser, config, { held: heldIn(records) }, about));
    await backingUp.catch((error) => console.warn('Perennial could not back up the saves.', error));
  }
  records.write({ name: Note.writer, stamp: records.now(), value: JSON.stringify(labelOf(config)) });
  noteFrozenBuild(browser.vault, config).catch(() => {});
}

/** @type {(browser: BrowserStorage, config: Config, records: Records) => void} */
function noteParting({ local }, { site, home, superseded }, records) {
  // Only the saves of its own line at the root can take the place of a version's.
  if (!superseded) setChore(local, site, 'count');
  const { parted } = receivedBy(records);
  const now = { root: playTime(local, site), own: playTime(local, home) };
  const wasCountLost = parted && (now.root < parted.root || now.own < parted.own);
  if (!parted || wasCountLost) records.write(noteOfReceiving(records, { parted: now }));
}

/** @type {(browser: BrowserStorage, home: string, records: VersionRecords) => void} */
function setHandedOverCookies(browser, home, { items, cookies }) {
  const received = receivedBy(items);
  if (!received.cookies.length) return;
  const jar = cookieJar(browser, home, cookies);
  const own = jar.visibleAt(home).flatMap(({ name, isCopy }) => (isCopy ? [] : [name]));
  for (const { name, value, expires } of received.cookies) {
    const copy = { name, value, path: home, expires: expires ?? Date.now() + LONGEST_LIFE_MS, isCopy: true };
    if (!own.includes(name)) jar.set(copy);
  }
  items.write(noteOfReceiving(items, { cookies: [] }));
}
