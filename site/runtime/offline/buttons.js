// The buttons on a version's card that keep it for playing offline, and remove it.
import { forget, howMuchIsKept, keep } from './keeping.js';

/**
 * @typedef {object} Card
 * @property {HTMLElement} button
 * @property {HTMLElement} status
 * @property {string[]} names The version's own, and its aliases.
 * @property {(bytes: number) => string} inWords
 * @property {() => unknown} markLinks
 */

/** @param {Error} error */
function causeOf({ name, message }) {
  if (name === 'QuotaExceededError') return 'this browser has no room for it';
  return name === 'Error' ? message : 'the site could not be reached';
}

/** @type {(game: OfflineConfig, card: Card) => Promise<void>} */
export function offerCopy(game, { button, status, names, inWords, markLinks }) {
  const size = inWords(game.bytes);
  const title = button.closest('.card')?.querySelector('h2,h3')?.textContent ?? names[0];
  const removePart = Object.assign(document.createElement('button'), { type: 'button', hidden: true });
  button.after(removePart);

  /** @type {(target: HTMLElement, label: string, action: () => unknown) => void} */
  function offer(target, label, action) {
    Object.assign(target, { textContent: label, ariaLabel: `${label}, ${title}`, onclick: action, hidden: false });
  }

  async function show(failure = '') {
    const kept = await howMuchIsKept(game.home);
    if (kept === 'all') offer(button, 'Remove offline copy', remove);
    else offer(button, `Keep offline (${size})`, download);
    offer(removePart, 'Remove offline copy', remove);
    removePart.hidden = kept !== 'some';
    status.textContent = failure || { all: `Kept offline, ${size}`, some: 'Partly on this device', none: '' }[kept];
    markLinks();
  }

  async function remove() {
    await forget(game.home);
    await show();
    button.focus();
  }

  async function download() {
    const stopping = new AbortController();
    const bar = Object.assign(document.createElement('progress'), { max: game.bytes, value: 0 });
    const words = Object.assign(document.createElement('span'), { ariaHidden: 'true' });
    bar.ariaLabel = `Download of ${title}`;
    offer(button, 'Stop', () => stopping.abort());
    removePart.hidden = true;
    status.replaceChildren(bar, words);
    /** @param {number} bytes */
    function progress(bytes) {
      bar.value = bytes;
      words.textContent = ` ${inWords(Math.min(bytes, game.bytes))} of ${size}`;
    }
    await keep(game, names, progress, stopping.signal).then(
      () => show(),
      (error) => show(stopping.signal.aborted ? '' : `It was not kept: ${causeOf(error)}.`),
    );
  }

  return show();
}
