// A small link that opens a list of the site's versions.
import { freeSpot } from './free-spot.js';
import { listen } from './patch.js';
import styles from './switcher.css';

const PLACE_EVERY_MS = 500;
/** How long after the player's last press it stays off a canvas, whose controls cannot be seen from here. */
const REST_MS = 8000;

/** @param {Config} config */
export function showSwitcher(config) {
  const make = (/** @type {string} */ tag) => document.createElement(tag);
  /** @type {(text: string, path: string) => HTMLElement} */
  const link = (textContent, path) => {
    const anchor = Object.assign(make('a'), { textContent, href: '' });
    // Through the attribute's node, since `href` would keep the link inside this version.
    anchor.attributes[0].value = config.site + path;
    return anchor;
  };
  const [host, nav, list] = ['perennial-switcher', 'nav', 'div'].map(make);
  const toggle = link(`${FROZEN ? config.version : 'Versions'} ▾`, 'versions/');
  const show = (/** @type {boolean} */ open) => {
    list.hidden = !open;
    toggle.ariaExpanded = `${open}`;
  };
  const root = host.attachShadow({ mode: 'open' });
  // Constructed sheets need no leave from the page's policy.
  const [sheet, listSheet] = (root.adoptedStyleSheets = [new CSSStyleSheet(), new CSSStyleSheet()]);
  sheet.replaceSync(styles);
  nav.ariaLabel = 'Versions';
  nav.append(toggle, list);
  root.append(nav);
  show(false);

  toggle.onclick = (event) => {
    event.preventDefault();
    import(`${config.site}versions/extras.js`)
      .then((/** @type {Extras} */ extras) => extras.listVersions(list, listSheet, link, config))
      .then(() => show(!!list.hidden))
      // The page's policy forbids the list, so the link is only a link.
      .catch(() => location.assign(`${config.site}versions/`));
  };
  // A pointer never moves the focus here, and the game does not feel the press.
  nav.onmousedown = (event) => event.preventDefault();
  for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click']) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  /** @type {any} */
  let focusedBefore;
  listen(host, 'focusin', (event) => (focusedBefore = event.relatedTarget));

  let pressedAt = -REST_MS;
  listen(window, 'keydown pointerdown pointerup', (event) => {
    if (event.target === host) {
      if (!event.key) return;
      if (/^(Tab|Enter|Shift)$/.test(event.key)) return event.stopPropagation();
      // Any other key is the game's, and so is the focus.
      /** @type {HTMLElement} */ (root.activeElement).blur();
      focusedBefore?.focus();
    }
    pressedAt = event.timeStamp;
    return show(false);
  });
  // A game may be steered by moves alone. They keep the link away but do not send it away, or none could reach it.
  listen(window, 'pointermove', (event) => nav.className && (pressedAt = event.timeStamp));

  const place = () => {
    if (!list.hidden) return;
    const [x, y, onStage] = freeSpot(toggle.offsetWidth, toggle.offsetHeight) ?? [0, 0];
    nav.className = !x || (onStage && performance.now() - pressedAt < REST_MS) ? 'away' : '';
    nav.style.cssText = `left:${x}px;top:${y}px`;
    list.style.cssText = `${x > innerWidth / 2 ? 'right' : 'left'}:0;${y > innerHeight / 2 ? 'bottom' : 'top'}:38px`;
  };
  // Out of the flow, so that a page laid out from its root element gets no extra box.
  host.style.cssText = 'display:contents';
  document.documentElement.append(host);
  place();
  setInterval(place, PLACE_EVERY_MS);
}
