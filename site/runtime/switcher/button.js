// A small link that opens a list of the site's versions.
import { onceWorkersMayStart } from '../offline/report.js';
import { keepGallery } from '../offline/ways-in.js';
import { origin } from '../origin.js';
import { listen, override } from '../patch.js';
import { isOutermost } from '../portal.js';
import { SWITCHER_LIST_FILE } from '../site-files.js';
import { place } from './place.js';
import styles from './style.css';

const PLACE_EVERY_MS = 500;
/**
 * Over a canvas, whose controls cannot be seen from here, a press this soon after one on the game is the game's too.
 */
const REST_MS = 1000;

/**
 * What the list, which is loaded when it is first opened, needs of the page.
 * @typedef {object} Parts
 * @property {HTMLElement} list
 * @property {string} home
 * @property {string} [gallery] From the site's folder. A page may be older than this field.
 * @property {(text: string, path: string) => HTMLElement} link
 * @property {(text: string) => void} addStyles
 * @property {import('../offline/reachable.js').Device} onDevice
 */

/**
 * These get past the patches, which would keep its links, caches and workers inside this version.
 * @typedef {object} Browser
 * @property {(link: Element, href: string) => void} setHref
 * @property {CacheStorage['match'] | undefined} matchInAnyCache
 * @property {import('../offline/report.js').Loading} loading
 */

/**
 * @param {Pick<Config, 'version' | 'frozen' | 'home' | 'site' | 'switcher' | 'portal'>} config
 * @param {Browser} browser
 */
export function showSwitcher(config, { setHref, matchInAnyCache, loading }) {
  if (!isOutermost(!!config.portal) || !document.contentType.includes('html')) return;
  const gallery = config.portal ? 'versions/index.html' : 'versions/';
  const make = (/** @type {string} */ tag) => document.createElement(tag);
  /** @type {(text: string, path: string) => HTMLElement} */
  const link = (textContent, path) => {
    const anchor = Object.assign(make('a'), { textContent });
    setHref(anchor, config.site + path);
    // These links are the site's, so they are not read back as the game's are.
    return override(anchor, { href: origin + config.site + path, pathname: config.site + path.split(/[?#]/)[0] });
  };
  const [host, nav, list] = ['perennial-switcher', 'nav', 'div'].map(make);
  // On a phone the word would take a third of the width.
  const toggle = link(
    `${((config.frozen || document.documentElement.clientWidth < 600) && config.version) || 'Versions'} ▾`,
    gallery,
  );
  const show = (/** @type {boolean} */ open) => {
    list.hidden = !open;
    toggle.setAttribute('aria-expanded', `${open}`);
  };
  const root = host.attachShadow({ mode: 'open' });
  nav.setAttribute('aria-label', 'Versions');
  nav.append(toggle, list);
  root.append(nav);
  addStyles(root, styles);
  toggle.title = 'Other versions (Alt+Shift+V)';
  show(false);

  async function fillList() {
    await import(origin + config.site + SWITCHER_LIST_FILE);
    /** @type {Parts} */
    const parts = {
      list,
      link,
      home: config.home,
      gallery,
      onDevice: { match: matchInAnyCache, workerAt: loading.workerAt },
      addStyles: (text) => addStyles(root, text),
    };
    if (list.hidden) host.dispatchEvent(new CustomEvent('fill', { detail: parts }));
  }
  toggle.onclick = (event) => {
    event.preventDefault();
    fillList()
      .then(() => show(!!list.hidden))
      // The page's policy forbids the list, so the link is only a link.
      .catch(() => location.assign(config.site + gallery));
  };
  // A pointer never moves the focus here, and the game does not feel the press.
  nav.onmousedown = (event) => event.preventDefault();
  for (const type of ['pointerdown', 'mousedown', 'touchstart', 'click']) {
    host.addEventListener(type, (event) => event.stopPropagation());
  }
  /** @type {any} */
  let focusedBefore;
  listen(host, 'focusin', (event) => (focusedBefore = event.relatedTarget));

  let pressedAt = 0;
  let isOverCanvas = false;
  listen(window, ['keydown', 'pointerdown', 'pointerup'], (event) => {
    if (event.code === 'KeyV' && event.altKey && event.shiftKey) {
      event.stopImmediatePropagation();
      toggle.focus();
      return toggle.click();
    }
    if (event.target === host) {
      if (!event.key) return;
      if (/^(Tab|Enter|Shift|Alt)$/.test(event.key)) return event.stopPropagation();
      // Any other key is the game's, and so is the focus.
      /** @type {HTMLElement} */ (root.activeElement).blur();
      focusedBefore?.focus();
    }
    if (!event.key) pressedAt = Date.now();
    if (!event.key && isOverCanvas) nav.className ||= 'passing';
    return show(false);
  });

  const move = () => {
    const spot = place(nav, toggle, config.switcher);
    isOverCanvas = !!spot?.isOverCanvas;
    const letsPressesPass = isOverCanvas && Date.now() - pressedAt < REST_MS;
    nav.className = !list.hidden ? '' : !spot ? 'away' : letsPressesPass ? 'passing' : '';
  };
  // Out of the flow, so that a page laid out from its root element gets no extra box.
  host.style.cssText = 'display:contents';
  document.documentElement.append(host);
  move();
  // An open list stays still, unless the window has changed.
  setInterval(() => list.hidden && move(), PLACE_EVERY_MS);
  for (const view of [window, window.visualViewport ?? undefined]) listen(view, 'resize', move);

  // Where today's game has a worker to play offline by, this link must work offline too.
  if (!config.frozen && !config.portal)
    onceWorkersMayStart(() => navigator.serviceWorker?.ready.then(() => keepGallery(loading, config.site)));
}

/** @type {(root: ShadowRoot, text: string) => void} */
function addStyles(root, text) {
  if (root.adoptedStyleSheets) {
    // A constructed sheet needs no leave from the page's policy.
    const sheet = new CSSStyleSheet();
    sheet.replaceSync(text);
    root.adoptedStyleSheets = [...root.adoptedStyleSheets, sheet];
  } else {
    root.append(Object.assign(document.createElement('style'), { textContent: text }));
  }
}
