// What each game has in this browser, also those that the site no longer has.
import { formerLedgers, readLedgers } from '../backups/ledger.js';
import { isOwnLine } from '../backups/releases.js';
import { storedSources } from '../backups/sources.js';
import { rootFor } from '../hand-over/hand-over.js';
import { dueOffer } from '../hand-over/offers.js';
import { settle } from '../restoring/changes.js';
import { readGame, withRecords } from '../restoring/game-saves.js';
import { namesOf, only, readSaves, withoutCredentials } from '../saves/contents.js';
import { credentialRules } from '../saves/credentials.js';
import { prefixOf } from '../saves/namespace.js';
import { sizeOf } from '../saves/sizes.js';
import { browser } from './dialog.js';

/** @typedef {import('../saves/contents.js').Saves} Saves */
/** @typedef {import('../saves/used-names.js').SaveName} SaveName */

/**
 * The saves that the game would find if it started now: its own and the `ticked` ones, without credentials.
 * @type {(game: SavingGame, ticked: SaveName[]) => Promise<Saves>}
 */
export async function savesOf(game, ticked) {
  await settle(browser(), game);
  const { seen, isOwn } = await readGame(browser(), game);
  const saves = await readSaves(browser(), game, seen, (name) => isOwn(name) || ticked.includes(name));
  return withoutCredentials(saves, credentialRules(game));
}

/**
 * The names of the saves that it would find, and those of them whose owner is `unknown`. None is read.
 * @type {(game: SavingGame) => Promise<{ all: SaveName[], unknown: SaveName[] }>}
 */
export async function namesIn(game) {
  await settle(browser(), game);
  const rules = credentialRules(game);
  const { seen, isOwn } = await readGame(browser(), game);
  const stored = (await storedSources(browser(), game, rules)).map(({ kind, name }) => `${kind} ${name}`);
  const all = [...namesOf(withoutCredentials(seen, rules)), ...stored];
  return { all, unknown: all.filter((name) => !isOwn(name)) };
}

/**
 * The size of the saves that it holds itself, which are read a little at a time.
 * @param {SavingGame} game
 */
export async function bytesHeld(game) {
  const { held, isOwn } = await readGame(browser(), game);
  let bytes = sizeOf(only(held, isOwn).items);
  for (const { kind, name, read } of await storedSources(browser(), game, credentialRules(game))) {
    const count = (/** @type {unknown} */ entry) => void (bytes += sizeOf(entry));
    if (isOwn(`${kind} ${name}`)) await read(count, () => {});
  }
  return bytes;
}

/**
 * The backup from its own releases that awaits a version.
 * @param {SavingGame} game
 */
export async function backupDue(game) {
  if (!game.frozen || game.isGone) return undefined;
  const root = await rootFor(browser(), game);
  const offer = await withRecords(browser(), game, async ({ items }) => dueOffer(browser(), game, items, root));
  return offer && isOwnLine(offer.match) ? offer.backup : undefined;
}

/**
 * The versions that have been played in this browser, and were then removed or left behind under a former `base`.
 * @param {SavingGame[]} games Today's first.
 * @returns {Promise<SavingGame[]>}
 */
export async function goneGames(games) {
  const { vault } = browser();
  const ledgers = await readLedgers(vault, games[0].site);
  const listing = await vault('readonly', (store) => store.getAllKeys(IDBKeyRange.bound(['record'], ['record', []])));
  const prefixes = new Set(listing?.result.map((/** @type {any} */ key) => `${key[1]}`));
  return [ledgers[0], ...formerLedgers(ledgers, games)].flatMap(({ site }) => {
    const form = new RegExp(`^${prefixOf(site).slice(0, -1)}([a-z\\d-]+)__$`);
    return [...prefixes].flatMap((prefix) => {
      const version = form.exec(prefix)?.[1].replace(/-(..)/g, (_, code) => String.fromCharCode(parseInt(code, 16)));
      const home = `${site}${version}/`;
      if (!version || games.some((game) => game.home === home)) return [];
      const release = { build: '', commit: null, number: null, tagged: false };
      return [{ ...games[0], site, home, version, frozen: true, release, inherit: [], isGone: true }];
    });
  });
}
