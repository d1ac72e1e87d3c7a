// The gallery's dialog for the saves of one version or of all: backups, export, import and clearing.
import { adoptAll } from '../backups/adopting.js';
import { readLedgers } from '../backups/ledger.js';
import { isOwnLine, matchOf } from '../backups/releases.js';
import { budgetOf } from '../backups/store.js';
import { isOnPortal, realHome, withIndexPage } from '../portal.js';
import { backupsFor, inPlayersWords, isIncomplete, isRoots } from '../restoring/choices.js';
import { restoringStep } from '../restoring/steps.js';
import { NOTHING, hasSaves, namesOf } from '../saves/contents.js';
import { inWords, sizeOf } from '../saves/sizes.js';
import { labelOf } from '../saves/writer.js';
import { ask, browser, change, dialog, lists, make, nameOf, part, reporting, say, ticked } from './dialog.js';
import { backupDue, bytesHeld, goneGames, namesIn, savesOf } from './holdings.js';
import { backupList, goneList, unknownList, whatIsLeftOut } from './lists.js';
import { exportSaves, planImport } from './transfer.js';

/** @typedef {import('../backups/ledger.js').Backup} Backup */

/**
 * Today's first.
 * @type {SavingGame[]}
 */
const allGames = /** @type {SavingGame[]} */ (/** @type {unknown} */ (PERENNIAL_CONFIG)).map((game) => ({
  ...game,
  address: new URL('..', import.meta.url).pathname,
}));
const [today] = allGames;
const UNCHANGED = 'The saves were not changed';

/** The games that the dialog is open for. */
let games = allGames;
const isEvery = () => games === allGames;

/** @type {(url: string | null, game: SavingGame) => boolean} */
const isHomeOf = (url, game) => new URL(`${url}`, location.href).pathname === realHome(game);

/** @param {SavingGame} game */
const pageOf = (game) => (isOnPortal(game) ? withIndexPage(realHome(game)) : game.home);

async function showSizes() {
  for (const game of allGames) {
    const place = [...document.querySelectorAll('[data-saves-size]')].find((it) =>
      isHomeOf(it.getAttribute('data-saves-size'), game),
    );
    if (!place) continue;
    const [bytes, due] = [await bytesHeld(game), await backupDue(game)];
    const waiting =
      due && isIncomplete(due) ? 'Some saves from its time could not be kept' : 'Saves from its time are kept';
    place.textContent = bytes ? `${inWords(bytes)} saved` : due ? waiting : '';
  }
}

/** @param {string} words */
const finishing = (words) => async () => {
  await Promise.all([showLists(), showSizes()]);
  say(words);
};

/** @type {(sentences: string[], intent: import('./dialog.js').Intent) => void} */
function askFirst(sentences, intent) {
  const withoutBackup = !budgetOf(today);
  const safety = withoutBackup ? 'This cannot be undone.' : 'What is here now is kept as a backup.';
  ask([...sentences, safety].join('\n'), intent.button, () => change({ ...intent, withoutBackup }));
}

/**
 * @type {(pairs: { game: SavingGame, backup: Backup }[],
 *   words: { button: string, done: () => unknown }) => Promise<void>}
 */
async function askToRestore(pairs, words) {
  const steps = [];
  for (const { game, backup } of pairs) steps.push(await restoringStep(browser(), game, backup));
  const sentences = pairs.flatMap(({ game, backup }) => [
    `${nameOf(game)} goes back to this backup: ${inPlayersWords(backup).replace(/^B/, 'b')}.`,
    ...whatIsLeftOut(backup).map((note) => `${note} That stays as it is now.`),
  ]);
  askFirst([...sentences, 'Newer play will go.'], { steps, reason: 'restore', ...words });
}

/** @type {(game: SavingGame, backup: Backup) => import('./lists.js').Action[]} */
function actionsFor(game, backup) {
  /** @type {(target: SavingGame, button: string, done: () => unknown) => import('./lists.js').Action} */
  const action = (target, button, done) => ({
    text: button,
    press: reporting(UNCHANGED, () => askToRestore([{ game: target, backup }], { button, done })),
  });
  const fitOf = (/** @type {SavingGame} */ it) => (it.frozen ? matchOf(backup.label, it) : 0);
  const writer = allGames.reduce((best, it) => (fitOf(it) > fitOf(best) ? it : best));
  const canOpen = !game.frozen && isRoots(backup) && isOwnLine(fitOf(writer));
  if (!backup.parts.length && !backup.snapshot && isIncomplete(backup)) return [];
  return [
    action(game, 'Restore', finishing('Restored. They are ready to play.')),
    ...(canOpen ? [action(writer, `Open in ${writer.version}`, () => location.assign(pageOf(writer)))] : []),
  ];
}

/** @param {SavingGame} version */
async function continueInToday(version) {
  const own = await savesOf(version, ticked());
  if (!hasSaves(own) && !own.cookies.length) return say('There are no saves here yet.');
  const cookies = own.cookies.map((cookie) => ({ ...cookie, path: today.home }));
  const steps = [{ game: today, put: { ...own, cookies }, dropsRest: true, label: labelOf(version) }];
  async function done() {
    await open([today], nameOf(today));
    await finishing(`Today’s game now has your progress from ${version.version}. `)();
    part('status').append(make('a', { href: pageOf(today) }, 'Play'));
  }
  return change({ steps, reason: 'restore', button: 'Continue', done });
}

/**
 * Undo restores what the last change replaced, in each game that it touched.
 * @param {import('../backups/ledger.js').Ledger} ledger
 */
function offerUndo({ backups }) {
  const pairs = backups.flatMap((backup) => {
    const game = games.find(({ home }) => home === backup.home);
    return game && /import|clear|restore/.test(backup.reason) ? [{ game, backup }] : [];
  });
  const latest = pairs.filter(({ backup }) => backup.date === pairs[pairs.length - 1].backup.date);
  part('undo').hidden = !latest.length;
  part('undo').onclick = reporting('The change was not undone', () =>
    askToRestore(latest, { button: 'Undo the change', done: finishing('Undone.') }),
  );
}

async function showLists() {
  const shown = games;
  const [game] = shown;
  const ledgers = await readLedgers(browser().vault, game.site);
  // The backups are listed even if the saves cannot be read.
  const { unknown } = await namesIn(game).catch(() => ({ unknown: [] }));
  const gone = [];
  for (const it of isEvery() ? await goneGames(allGames) : []) {
    const bytes = await bytesHeld(it);
    const title = `${it.version}${it.site === today.site ? '' : ` at ${it.home}`}`;
    if (bytes) gone.push({ title: `${title}, ${inWords(bytes)}`, open: () => open([it], title) });
  }
  if (shown !== games) return;

  const goOn = { type: 'button', onclick: reporting(UNCHANGED, () => continueInToday(game)) };
  offerUndo(ledgers[0]);
  lists().replaceChildren(
    ...(game.frozen ? [make('p', {}, make('button', goOn, 'Continue in today’s game'))] : []),
    ...backupList(backupsFor(ledgers, game, allGames), (backup) => actionsFor(game, backup)),
    ...goneList(gone),
    ...unknownList(unknown),
  );
}

async function askToImport() {
  const [file] = part('file').files ?? [];
  part('file').value = '';
  if (!file) return;
  const { steps, warnings } = await planImport(games, file);
  const sentences = [...warnings];
  for (const { game, put } of steps) {
    const present = new Set((await namesIn(game)).all);
    const loss = namesOf(put).some((name) => present.has(name)) ? ', in place of yours. Newer play will go' : '';
    sentences.push(`${nameOf(game)} gets the file’s saves (${inWords(sizeOf(put))})${loss}.`);
  }
  askFirst(sentences, {
    steps,
    reason: 'import',
    button: 'Replace saves',
    done: finishing('Imported. They are ready to play.'),
  });
}

function askToClear() {
  const [game] = games;
  const steps = [{ game, put: NOTHING, dropsRest: true, inherits: false }];
  const sentence = `${nameOf(game)} starts from the beginning. All your progress there will go.`;
  askFirst([sentence], { steps, reason: 'clear', button: 'Clear saves', done: finishing('Cleared.') });
}

/** @type {(chosen: SavingGame[], title: string) => Promise<unknown>} */
function open(chosen, title) {
  games = chosen;
  part('export').onclick = reporting('The saves were not exported', () => exportSaves(games, isEvery()));
  part('import').onclick = () => part('file').click();
  part('file').onchange = reporting('That file was not imported', askToImport);
  part('clear').onclick = askToClear;
  part('title').textContent = title;
  part('clear').hidden = isEvery();
  part('undo').hidden = true;
  lists().replaceChildren();
  if (!dialog.open) dialog.showModal();
  say('');
  return reporting('The backups could not be listed', () => adopting.then(showLists))();
}

/** The switcher's link is `#saves` in today's game, and `#saves-v1` in a frozen version. */
function openForHash() {
  const hashOf = (/** @type {SavingGame} */ { frozen, version }) => (frozen ? `#saves-${version}` : '#saves');
  const game = dialog && allGames.find((it) => hashOf(it) === location.hash);
  if (game) void open([game], nameOf(game));
}

const adopting = Promise.resolve()
  .then(() => adoptAll(browser(), today))
  .catch(console.warn);

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-saves]'))) {
  const { saves: home, title = '' } = button.dataset;
  button.hidden = !dialog;
  button.onclick = () => open(home ? allGames.filter((game) => isHomeOf(home, game)) : allGames, title);
}
addEventListener('hashchange', openForHash);
openForHash();
adopting.then(showSizes).catch(console.warn);
