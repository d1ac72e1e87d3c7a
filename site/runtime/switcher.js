// A small link that opens a list of the site's versions.
import { freeSpot } from './free-spot.js';
import styles from './switcher.css';

const PLACE_EVERY_MS = 500;
/** How long after the player's last press it stays off a canvas, whose controls cannot be seen from here. */
const REST_MS = 8000;

/** @param {Config} config */
export function showSwitcher({ site, home, version, frozen }) {
  const make = (/** @type {string} */ tag) => document.createElement(tag);
  /** @type {(text: string, url: string) => HTMLElement} */
  const link = (text, url) => {
    const anchor = Object.assign(make('a'), { textContent: text, href: '' });
    // Through the attribute's node, since `href` would keep the link inside this version.
    anchor.attributes[0].value = site + url;
    return anchor;
  };
  const [host, nav, list] = ['perennial-switcher', 'nav', 'div'].map(make);
  const toggle = link(`${frozen ? version : 'Versions'} \u25be`, 'versions/');
  const gallery = link('All versions\u2026', 'versions/');
  const show = (/** @type {boolean} */ open) => {
    list.hidden = !open;
    toggle.ariaExpanded = `${open}`;
  };
  show(false);
  nav.ariaLabel = 'Game versions';
  nav.append(toggle, list);
  const root = host.attachShadow({ mode: 'open' });
  const sheet = new CSSStyleSheet();
  // A constructed sheet needs no leave from the page's policy.
  sheet.replaceSync(styles);
  root.adoptedStyleSheets = [sheet];
  root.append(nav);

  toggle.onclick = async (event) => {
    event.preventDefault();
    show(!!list.hidden);
    if (list.firstChild) return;
    list.append(gallery);
    const { games } = await (await fetch(`${site}versions/catalog.json`)).json();
    for (const { title, folder, entry } of games) {
      const item = list.insertBefore(link(title, folder + entry), gallery);
      if (site + folder === home) item.ariaCurrent = 'page';
    }
  };
  // A pointer never moves the focus here, and the game does not feel the press.
  nav.onmousedown = (event) => event.preventDefault();
  for (const type of ['pointerdown', 'mousedown', 'touchstart', 'touchend', 'click']) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  /** @type {any} */
  let focusedBefore;
  host.addEventListener('focusin', (event) => (focusedBefore = event.relatedTarget));

  let pressedAt = -REST_MS;
  const place = () => {
    if (!list.hidden || document.hidden) return;
    const spot = freeSpot(toggle.offsetWidth, toggle.offsetHeight);
    nav.className = !spot || (spot.onStage && performance.now() - pressedAt < REST_MS) ? 'away' : '';
    const { x = 0, y = 0 } = spot ?? {};
    nav.style.cssText = `left:${x}px;top:${y}px`;
    list.style.cssText = `${x > innerWidth / 2 ? 'right' : 'left'}:0;${y > innerHeight / 2 ? 'bottom' : 'top'}:38px`;
  };
  const notice = (/** @type {any} */ event) => {
    const here = event.target === host;
    if (here && (!event.key || /^(Tab|Enter|Shift)$/.test(event.key))) return event.key && event.stopPropagation();
    // Any other key is the game's, and so is the focus.
    if (here) /** @type {any} */ (root.activeElement)?.blur();
    if (here) focusedBefore?.focus();
    pressedAt = performance.now();
    return show(false);
  };
  for (const type of ['keydown', 'pointerdown', 'touchmove']) addEventListener(type, notice, { capture: true, passive: true });

  document.documentElement.append(host);
  place();
  setInterval(place, PLACE_EVERY_MS);
}
