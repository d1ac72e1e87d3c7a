// The parts of the gallery's dialog for saves, and how it speaks to the player.
import { NO_BACKUP, carryOut } from '../restoring/changes.js';
import { BLOCKED_WORDS, NO_BACKUP_WORDS, causeOf } from '../restoring/failures.js';
import { takeStorage } from '../saves/browser.js';

/** So that the second half of a double click does not answer a question. */
const READING_MS = 600;

export const dialog = /** @type {HTMLDialogElement} */ (document.getElementById('saves'));

/** @type {import('../saves/browser.js').BrowserStorage | undefined} */
let taken;
export const browser = () => (taken ??= takeStorage(/** @type {Scope} */ (globalThis)));

/** A project's own template may leave a part out. */
export const part = (/** @type {string} */ name) =>
  /** @type {HTMLInputElement} */ (dialog.querySelector(`[data-part=${name}]`) ?? document.createElement('input'));

/** @type {(tag: string, properties: object, ...children: (Node | string)[]) => HTMLElement} */
export function make(tag, properties, ...children) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** Where the lists go. */
export const lists = () =>
  dialog.querySelector('.save-lists') ?? dialog.appendChild(make('div', { className: 'save-lists' }));

/** @param {SavingGame} game */
export const nameOf = (game) => (game.frozen ? `${game.version}` : 'Today’s game');

/** The names of unknown owner that the player has ticked. */
export const ticked = () =>
  [...dialog.querySelectorAll('input:checked')].map((box) => /** @type {HTMLInputElement} */ (box).value);

/** @type {ReturnType<typeof setTimeout> | undefined} */
let arming;

/** @type {(text: string, asking?: boolean) => void} */
export function say(text, asking = false) {
  part('status').textContent = text;
  clearTimeout(arming);
  part('replace').disabled = true;
  part('question').hidden = !asking;
  part('choices').hidden = asking;
  lists().toggleAttribute('hidden', asking);
  const focused = document.activeElement;
  if (focused === dialog || !dialog.contains(focused) || focused?.closest('[hidden]'))
    part(asking ? 'cancel' : 'export').focus();
  if (text) part('status').scrollIntoView({ block: 'nearest' });
}

/** @type {(failure: string, action: () => Promise<unknown>) => () => Promise<unknown>} */
export const reporting = (failure, action) => () =>
  action().catch((error) => {
    console.warn(error);
    say(`${failure}: ${causeOf(error)}.`);
  });

/** @type {(question: string, button: string, action: () => Promise<unknown>) => void} */
export function ask(question, button, action) {
  const yes = Object.assign(part('replace'), { textContent: button });
  yes.onclick = reporting('The saves were not changed', action);
  part('cancel').onclick = () => say('Nothing was changed.');
  say(question, true);
  arming = setTimeout(() => (yes.disabled = false), READING_MS);
}

/**
 * @typedef {object} Intent
 * @property {import('../restoring/steps.js').Step[]} steps
 * @property {import('../backups/ledger.js').Backup['reason']} reason
 * @property {string} button
 * @property {() => unknown} done
 * @property {boolean} [withoutBackup]
 */

/**
 * Asks again if no backup can be made.
 * @param {Intent} intent
 */
export async function change(intent) {
  const { steps, reason, button, done, withoutBackup } = intent;
  for (const element of [part('question'), part('choices'), lists()]) element.toggleAttribute('hidden', true);
  part('replace').disabled = true;
  part('status').textContent = 'One moment…';
  const onBlocked = () => (part('status').textContent = BLOCKED_WORDS);
  try {
    await carryOut(browser(), steps, { reason, ticked: ticked(), withoutBackup, onBlocked });
  } catch (/** @type {any} */ error) {
    if (error?.name !== NO_BACKUP) throw error;
    const question = `${NO_BACKUP_WORDS} Export them first if you may want them again.`;
    ask(question, `${button} all the same`, () => change({ ...intent, withoutBackup: true }));
    return;
  }
  await done();
}
