// Exports saves to a file, and plans their import.
import { NOTHING, hasSaves, withoutCredentials } from '../saves/contents.js';
import { credentialRules } from '../saves/credentials.js';
import { dialog, make, say, ticked } from './dialog.js';
import { backupDue, bytesHeld, goneGames, savesOf } from './holdings.js';
import { fromFile, toFile } from './save-file.js';

/** @typedef {import('../restoring/steps.js').Step} Step */

const gameTitle = () => dialog.dataset.game ?? '';

/** @type {(games: SavingGame[], isEvery: boolean) => Promise<void>} */
export async function exportSaves(games, isEvery) {
  const gone = isEvery ? await goneGames(games) : [];
  /** @type {(game: SavingGame, among: SavingGame[]) => boolean} */
  const hasTwin = (game, among) => game.frozen && among.some((it) => it.frozen && it.version === game.version);
  const entries = [];
  for (const game of [...games, ...gone.filter((it, at) => !hasTwin(it, [...games, ...gone.slice(0, at)]))]) {
    // Among many, a version that would only inherit does so on the other device too.
    const isWanted =
      !isEvery || !game.frozen || hasTwin(game, gone) || (await backupDue(game)) || (await bytesHeld(game));
    const saves = isWanted ? await savesOf(game, ticked()) : NOTHING;
    if (hasSaves(saves)) entries.push({ version: game.version ?? '', frozen: game.frozen, saves });
  }
  if (!entries.length) {
    const hasUnknown = dialog.querySelector('input[type=checkbox]');
    return say(
      hasUnknown ? 'Nothing here is known to be this game’s. Tick what is, below.' : 'There are no saves here yet.',
    );
  }
  const download = `${gameTitle()} ${isEvery ? 'all' : entries[0].version} saves.json`;
  make('a', { href: URL.createObjectURL(await toFile(gameTitle(), entries)), download }).click();
  return say('Exported. The file is with your downloads.');
}

/** @type {(games: SavingGame[], file: Blob) => Promise<{ steps: Step[], warnings: string[] }>} */
export async function planImport(games, file) {
  const { game: title, entries } = await fromFile(file);
  /** @type {Step[]} */
  const steps = [];
  const warnings = [];
  for (const { version, frozen, saves } of entries) {
    const own = games.find((game) => (frozen === false ? !game.frozen : game.frozen && game.version === version));
    const game =
      own ?? (entries.length === 1 && (games.length === 1 || games[0].version === version) ? games[0] : undefined);
    // Earlier releases put credentials in their files.
    if (game) steps.push({ game, put: withoutCredentials(saves, credentialRules(game)) });
    if (game && (title !== gameTitle() || (game.version ?? '') !== version))
      warnings.push(`These saves are from ${title} ${version}, and may not work here.`);
    if (!game && games.length > 1)
      warnings.push(`The saves of ${version} are left out, since this site has no such version.`);
  }
  if (!steps.some(({ put }) => hasSaves(put))) throw new Error('it has no saves for this');
  return { steps, warnings };
}
