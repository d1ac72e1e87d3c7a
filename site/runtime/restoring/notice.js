// A line at the top of a game's page that offers a backup. It has no style sheet, which a policy could forbid.

const BOX = `position:fixed;z-index:2147483647;top:8px;left:8px;right:8px;box-sizing:border-box;max-width:480px;
  margin:auto;display:flex;flex-wrap:wrap;gap:8px;justify-content:flex-end;padding:12px 14px;border:1px solid #fff4;
  border-radius:10px;background:#16181d;color:#fff;font:15px/1.4 system-ui,sans-serif;box-shadow:0 4px 18px #0008`;
const BUTTON = 'min-height:44px;padding:0 16px;border:1px solid #fff6;border-radius:8px;font:inherit;cursor:pointer';

/** @type {(tag: string, textContent: string, style: string) => HTMLElement} */
function make(tag, textContent, style) {
  const element = Object.assign(document.createElement(tag), { textContent });
  element.style.cssText = style;
  return element;
}

/** @type {(text: string, accept: () => void) => void} */
export function showOffer(text, accept) {
  const host = make('perennial-offer', '', 'all:initial;display:contents');
  const box = make('div', '', BOX);
  const yes = make('button', 'Restore', `${BUTTON};background:#fff;color:#000;font-weight:600`);
  const no = make('button', 'No, thanks', `${BUTTON};background:none;color:#fff`);
  box.setAttribute('role', 'alert');
  box.append(make('p', text, 'margin:0;width:100%'), no, yes);
  yes.onclick = accept;
  no.onclick = () => host.remove();
  // The game does not feel the press.
  for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click', 'keydown']) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  host.attachShadow({ mode: 'open' }).append(box);
  document.documentElement.append(host);
}
