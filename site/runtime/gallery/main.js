// The gallery's dialog for exporting and importing a version's saves.
import { fromFile, toFile } from './save-file.js';
import { readSaves, replaceSaves } from './saves.js';

const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('saves'));
const part = (/** @type {string} */ name) => /** @type {HTMLInputElement} */ (dialog.querySelector(`[data-part=${name}]`));

/** @type {(text: string, asking?: boolean) => void} */
function say(text, asking = false) {
  part('status').textContent = text;
  part('question').hidden = !asking;
  part('choices').hidden = asking;
  if (!dialog.contains(document.activeElement) || document.activeElement?.closest('[hidden]')) part(asking ? 'cancel' : 'export').focus();
}

/** @type {(failure: string, action: () => Promise<void>) => () => Promise<void>} */
const reporting = (failure, action) => () =>
  action().catch((error) => say(`${failure}: ${error?.name === 'QuotaExceededError' ? 'this browser has no room for them' : error?.message}.`));

/** @param {DOMStringMap} card */
function open({ saves: home = '/', title = '', version = '', frozen, inherit = '[]' }) {
  const game = { home, frozen: frozen === 'true', inherit: JSON.parse(inherit) };
  const gameTitle = dialog.dataset.game ?? '';

  part('export').onclick = reporting('The saves were not exported', async () => {
    const saves = await readSaves(game);
    if (!saves.items.length && !saves.databases.length) return say('This version has no saves here yet.');
    const download = `${gameTitle} ${version} saves.json`;
    const href = URL.createObjectURL(await toFile(saves, gameTitle, version));
    Object.assign(document.createElement('a'), { href, download }).click();
    return say('Exported. The file is with your downloads.');
  });

  part('import').onclick = () => part('file').click();
  part('file').onchange = reporting('That file was not imported', async () => {
    const [file] = part('file').files ?? [];
    part('file').value = '';
    const found = await fromFile(file);
    const foreign = found.game !== gameTitle || found.version !== version;
    const warning = foreign ? `These saves are from ${found.game} ${found.version}, and may not work here. ` : '';
    say(`${warning}Replace the saves that this version has now?`, true);
    part('replace').onclick = reporting('The saves were not imported', async () => {
      await replaceSaves(game, found.saves, () => say('Close the game in your other tabs to finish.'));
      say('Imported. They are ready to play.');
    });
  });
  part('cancel').onclick = () => say('Nothing was changed.');

  part('title').textContent = title;
  dialog.showModal();
  say('');
}

for (const button of /** @type {NodeListOf<HTMLElement>} */ (document.querySelectorAll('[data-saves]'))) {
  button.hidden = !dialog;
  button.onclick = () => open(button.dataset);
}
