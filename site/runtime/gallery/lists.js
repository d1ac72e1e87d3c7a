// The lists in the dialog for saves: backups, names of unknown owner, and versions that are gone.
import { tagOf } from '../backups/releases.js';
import { inPlayersWords } from '../restoring/choices.js';
import { make, ticked } from './dialog.js';

/** @typedef {import('../backups/ledger.js').Backup} Backup */
/** @typedef {{ text: string, press: () => unknown }} Action */

/** @type {(action: Action, object: string) => HTMLElement} */
const button = ({ text, press }, object) =>
  make('button', { type: 'button', onclick: press }, text, make('span', { className: 'unseen' }, `: ${object}`));

/** @type {(title: string, notes: string[], actions: Action[]) => HTMLElement} */
const row = (title, notes, actions) =>
  make(
    'li',
    {},
    make('div', {}, title, ...notes.map((note) => make('small', {}, note))),
    make('div', { className: 'actions' }, ...actions.map((action) => button(action, title))),
  );

/** @type {(title: string, rows: HTMLElement[]) => HTMLElement[]} */
const section = (title, rows) => (rows.length ? [make('h3', {}, title), make('ul', {}, ...rows)] : []);

/** @param {Backup} backup */
export function whatIsLeftOut({ leftOut, isPartial }) {
  const names = leftOut.map(({ kind, name }) => (name ? `the ${kind} “${name}”` : `the ${kind}`));
  if (names.length) return [`Left out, for lack of room or time: ${names.join(', ')}.`];
  return isPartial ? ['Its databases and files may have been left out.'] : [];
}

/** @type {(backups: Backup[], actionsFor: (backup: Backup) => Action[]) => HTMLElement[]} */
export const backupList = (backups, actionsFor) =>
  section(
    'Backups',
    backups.map((backup) => {
      const tag = tagOf(backup.label);
      const notes = [...(tag ? [`Saved by ${tag}.`] : []), ...whatIsLeftOut(backup)];
      return row(inPlayersWords(backup), notes, actionsFor(backup));
    }),
  );

/** @type {(gone: { title: string, open: () => void }[]) => HTMLElement[]} */
export const goneList = (gone) =>
  section(
    'No longer on this site',
    gone.map(({ title, open }) => row(title, [], [{ text: 'Open', press: open }])),
  );

/**
 * What is ticked stays so when the list is made again.
 * @type {(names: import('../saves/used-names.js').SaveName[]) => HTMLElement[]}
 */
export function unknownList(names) {
  if (!names.length) return [];
  const wereTicked = ticked();
  const boxes = names.map((value) => {
    const box = make('input', { type: 'checkbox', value, checked: wereTicked.includes(value) });
    return make('label', {}, box, value.replace(/^key /, '').replace(/^(database|file) ([^]*)/, '$2 (a $1)'));
  });
  const why = 'The game has not been seen to use these, so they may be another page’s. Tick those that are its saves.';
  return [make('fieldset', {}, make('legend', {}, 'Other data on this site'), make('small', {}, why), ...boxes)];
}
