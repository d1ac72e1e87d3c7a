// The gallery's dialog for exporting, importing and clearing saves, of one version or of all.
import { hasSaves } from '../saves/contents.js';
import { carryOut, describe, undoSteps } from './changes.js';
import { fromFile, toFile } from './save-file.js';
import { NOTHING, holdingsOf, savesOf } from './saves.js';
import { inWords, sizeOf } from './sizes.js';

/** @typedef {import('./saves.js').Game} Game */
/** @typedef {import('./changes.js').Step} Step */

/** Today's first. */
const allGames = /** @type {Game[]} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));
const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('saves'));
/** A project's own template may leave a part out. */
const part = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (dialog.querySelector(`[data-part=${name}]`) ?? document.createElement('input'));
const nameOf = (/** @type {Game} */ game) => (game.frozen ? `${game.version}` : 'Today’s game');

/** @type {(text: string, asking?: boolean) => void} */
function say(text, asking = false) {
  part('status').textContent = text;
  part('question').hidden = !asking;
  part('choices').hidden = asking;
  if (!dialog.contains(document.activeElement) || document.activeElement?.closest('[hidden]'))
    part(asking ? 'cancel' : 'export').focus();
}

/**
 * The browser's errors, in a player's words.
 * @type {Record<string, string>}
 */
const CAUSES = {
  QuotaExceededError: 'this browser has no room for them',
  SecurityError: 'this browser blocks the site from storing anything',
  NoModificationAllowedError: 'the game is using them; close it in your other tabs',
  DataError: 'the file is damaged',
  ConstraintError: 'the file is damaged',
  SyntaxError: 'the file is damaged',
};

/** @type {(failure: string, action: () => Promise<void>) => () => Promise<void>} */
const reporting = (failure, action) => () =>
  action().catch((error) => {
    console.warn(error);
    const cause = error?.name === 'Error' ? error.message : CAUSES[error?.name];
    say(`${failure}: ${cause ?? 'the browser refused; reload the page and try again'}.`);
  });

async function showSizes() {
  for (const game of allGames) {
    const place = [...document.querySelectorAll('[data-saves-size]')].find(
      (it) => it.getAttribute('data-saves-size') === game.home,
    );
    const { held, due } = await holdingsOf(game);
    const waiting = due?.isPartial ? 'Some saves from its time could not be kept' : 'Saves from its time are kept';
    if (place) place.textContent = hasSaves(held) ? `${inWords(sizeOf(held))} saved` : due ? waiting : '';
  }
}

/** @type {(games: Game[], gameTitle: string) => Promise<void>} */
async function exportSaves(games, gameTitle) {
  const entries = [];
  for (const game of games) {
    // Among many, a version that would only inherit does so on the other device too.
    const { held, due } = await holdingsOf(game);
    const saves = games.length === 1 || due || hasSaves(held) ? await savesOf(game) : NOTHING;
    if (hasSaves(saves)) entries.push({ version: game.version ?? '', frozen: game.frozen, saves });
  }
  if (!entries.length) return say('There are no saves here yet.');
  const download = `${gameTitle} ${games.length > 1 ? 'all' : entries[0].version} saves.json`;
  Object.assign(document.createElement('a'), {
    href: URL.createObjectURL(await toFile(gameTitle, entries)),
    download,
  }).click();
  return say('Exported. The file is with your downloads.');
}

/** @type {(games: Game[], gameTitle: string, file: Blob) => Promise<{ steps: Step[], warnings: string[] }>} */
async function planImport(games, gameTitle, file) {
  const { game: title, entries } = await fromFile(file);
  /** @type {Step[]} */
  const steps = [];
  const warnings = [];
  for (const { version, frozen, saves } of entries) {
    const own = games.find((game) => (frozen === false ? !game.frozen : game.frozen && game.version === version));
    const game =
      own ?? (entries.length === 1 && (games.length === 1 || games[0].version === version) ? games[0] : undefined);
    if (game) steps.push({ game, put: saves });
    if (game && (title !== gameTitle || (game.version ?? '') !== version))
      warnings.push(`These saves are from ${title} ${version}, and may not work here.`);
    if (!game && games.length > 1)
      warnings.push(`The saves of ${version} are left out, since this site has no such version.`);
  }
  if (!steps.some(({ put }) => hasSaves(put))) throw new Error('it has no saves for this');
  return { steps, warnings };
}

/** @type {(games: Game[], title: string) => void} */
function open(games, title) {
  const gameTitle = dialog.dataset.game ?? '';
  const offerUndo = async () => void (part('undo').hidden = !(await undoSteps(games)).length);

  /** @type {(steps: Step[], words: { button: string, done: string, warnings?: string[] }) => Promise<void>} */
  async function ask(steps, { button, done, warnings = [] }) {
    const lines = [...warnings];
    for (const step of steps) lines.push(`${nameOf(step.game)}: ${await describe(step)}.`);
    part('replace').textContent = button;
    part('replace').onclick = reporting('The saves were not changed', async () => {
      part('question').hidden = true;
      await carryOut(steps, () => (part('status').textContent = 'Close the game in your other tabs to finish.'));
      await Promise.all([offerUndo(), showSizes()]);
      say(done);
    });
    say(lines.join('\n'), true);
  }

  part('export').onclick = reporting('The saves were not exported', () => exportSaves(games, gameTitle));
  part('import').onclick = () => part('file').click();
  part('file').onchange = reporting('That file was not imported', async () => {
    const [file] = part('file').files ?? [];
    part('file').value = '';
    if (!file) return;
    const { steps, warnings } = await planImport(games, gameTitle, file);
    await ask(steps, { button: 'Replace saves', done: 'Imported. They are ready to play.', warnings });
  });
  part('clear').onclick = reporting('The saves were not cleared', () =>
    ask(
      games.map((game) => ({ game, put: NOTHING, dropsRest: true, clears: true })),
      { button: 'Clear saves', done: 'Cleared.' },
    ),
  );
  part('undo').onclick = reporting('The change was not undone', async () =>
    ask(await undoSteps(games), { button: 'Undo the change', done: 'Undone.' }),
  );
  part('cancel').onclick = () => say('Nothing was changed.');

  part('title').textContent = title;
  part('clear').hidden = games.length > 1;
  part('undo').hidden = true;
  dialog.showModal();
  say('');
  offerUndo().catch(console.warn);
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-saves]'))) {
  const { saves: home, title = '' } = button.dataset;
  button.hidden = !dialog;
  button.onclick = () => open(home ? allGames.filter((game) => game.home === home) : allGames, title);
}
showSizes().catch(console.warn);
