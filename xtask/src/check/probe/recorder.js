// For `check --record`: tells the driver what the developer presses. The game keeps real time.
import { CONTROLS, inTopWindow, matching } from './controls.js';
import { attempt, view } from './natives.js';
import { tidy } from './page.js';

const tell = view['perennial tell'];
const now = Date.now;

/** @param {object} press */
const report = (press) => tell(JSON.stringify({ ...press, time: now() }));

/** The words by which a `click` step finds this very control, if there are any. @param {Element} target */
function wordsFor(target) {
  // On a canvas the place is what counts.
  if (target.localName === 'canvas') return undefined;
  const control = /** @type {HTMLElement | null} */ (target.closest(`${CONTROLS}, input, textarea`));
  const names = control ? [tidy(control.innerText ?? ''), control.id && `#${CSS.escape(control.id)}`].filter(Boolean) : [];
  return names.find((words) => control?.contains(matching(words)[0] ?? null));
}

/** @param {PointerEvent} event */
function onPointer({ isTrusted, button, target, clientX, clientY }) {
  const { x, y } = inTopWindow({ x: clientX, y: clientY });
  if (isTrusted && button === 0) report({ words: wordsFor(/** @type {Element} */ (target)), place: [x, y].map(Math.round) });
}

/** @param {KeyboardEvent} event */
function onKey({ isTrusted, repeat, key, target }) {
  const field = /** @type {Element} */ (target).closest?.('input, textarea');
  // The steps go into a file that is committed.
  if (!isTrusted || repeat || field?.matches('[type=password]')) return;
  report(field && [...key].length === 1 ? { text: key } : { key });
}

if (attempt(() => view.top.document)) {
  view.addEventListener('pointerdown', onPointer, true);
  view.addEventListener('keydown', onKey, true);
}
