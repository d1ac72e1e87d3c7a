// Saves belong to a folder's whole path. When a site's `base` changes, a version takes a copy of its former ones.
import { noteFrozenBuild } from '../backups/ledger.js';
import { NOTHING, readSaves } from '../saves/contents.js';
import { prefixOf } from '../saves/namespace.js';
import { openRecords } from '../saves/records.js';
import { replaceStored } from '../saves/replacing.js';

/** @typedef {import('../saves/records.js').Records} Records */

/**
 * The records go last, so that a copy which was cut short is made again.
 * @type {(browser: import('../saves/browser.js').BrowserStorage, game: SavingGame, records: Records,
 *   former: import('../backups/ledger.js').Ledger[]) => Promise<void>}
 */
export async function moveIn(browser, game, records, former) {
  /** @type {(site: string, prefix: string) => Promise<import('../saves/records.js').Change[]>} */
  async function recordsAt(site, prefix) {
    const found = openRecords(browser, site, prefix);
    await found.load().finally(found.close);
    return found.all().map(({ name, stamp, value }) => ({ name, stamp, value }));
  }

  const candidates = [];
  for (const { site } of former) {
    const home = site + game.home.slice(game.site.length);
    const items = await recordsAt(site, prefixOf(home));
    const time = items.reduce((latest, { stamp }) => Math.max(latest, stamp.time), 0);
    if (items.length) candidates.push({ site, home, items, time });
  }
  const latest = candidates.sort((one, other) => one.time - other.time).pop();
  if (!latest || records.all().length) return;

  const put = await readSaves(browser, { ...game, home: latest.home }, NOTHING);
  await replaceStored(browser, game, { put, drop: NOTHING });
  const cookies = openRecords(browser, game.site, `${prefixOf(game.home)}cookies`);
  const moved = (await recordsAt(latest.site, `${prefixOf(latest.home)}cookies`)).flatMap(({ stamp, value }) => {
    const cookie = value && JSON.parse(value);
    if (!cookie?.path.startsWith(latest.home)) return [];
    const path = game.home + cookie.path.slice(latest.home.length);
    return [{ name: `${cookie.name}=${path}`, stamp, value: JSON.stringify({ ...cookie, path }) }];
  });
  await cookies.commit(moved).finally(cookies.close);
  await noteFrozenBuild(browser.vault, game);
  await records.commit(latest.items);
}
