// Follows the runtime in a preview, and says on the page that it is one. Presses pass through it to the game.
const TAG = 'perennial-preview';
const CHECK_EVERY_MS = 500;
/** After this it gives only its name, and so covers less of the game. */
const EXPLAIN_FOR_MS = 6000;
const STYLE = [
  'all:initial;position:fixed;z-index:2147483647;left:50%;top:0;transform:translateX(-50%);pointer-events:none',
  'box-sizing:border-box;width:max-content;max-width:96vw;padding:0 10px;border-radius:0 0 8px 8px;text-align:center',
  'background:#ffd84de6;color:#241c00;box-shadow:0 0 0 1px #0005;font:600 12px/18px system-ui,sans-serif',
].join(';');

const preview = /** @type {string} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));

/** A game may replace all of its document at any time. */
function show() {
  if (!document.body || document.querySelector(TAG)) return;
  const [host, label] = [TAG, 'div'].map((tag) => document.createElement(tag));
  label.textContent = `Preview ${preview} · plays on a copy of your saves`;
  setTimeout(() => (label.textContent = `Preview ${preview}`), EXPLAIN_FOR_MS);
  label.setAttribute('role', 'note');
  label.style.cssText = STYLE;
  // Out of the flow, so that a page laid out from its root element gets no extra box.
  host.style.cssText = 'display:contents';
  host.attachShadow({ mode: 'open' }).append(label);
  document.documentElement.append(host);
}

if (globalThis.document?.contentType.includes('html') && window.top === window) {
  addEventListener('DOMContentLoaded', show);
  setInterval(show, CHECK_EVERY_MS);
}
