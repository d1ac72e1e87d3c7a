// The switcher's list, which a page loads when a player opens it.
import { needsNetwork, watchSite } from '../offline/reachable.js';
import styles from './list.css';

/**
 * @typedef {{ title: string, folder: string, entry: string, picture: string | null, about: string, games: { title:
 * string, path: string }[] }} Row
 * @typedef {{ today: Row, lines: { name: string, versions: Row[] }[] }} Versions
 * @typedef {{ anchor: HTMLElement, folder: string, path: string }} Link
 * @typedef {(text: string, folder: string, path: string) => HTMLElement} AddLink
 */
const { site } = /** @type {Scope} */ (globalThis).perennial;
const { today, lines } = /** @type {Versions} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));

/** @type {(tag: string, properties: object, children?: Node[]) => HTMLElement} */
function make(tag, properties, children = []) {
  const element = Object.assign(document.createElement(tag), properties);
  element.append(...children);
  return element;
}

/** @type {(row: Row, home: string, add: AddLink) => HTMLElement} */
function rowOf({ title, folder, entry, picture, about, games }, home, add) {
  const anchor = Object.assign(add(title, folder, entry), { className: picture || about ? 'game' : '' });
  const onerror = () => anchor.firstElementChild?.remove();
  if (picture) anchor.prepend(make('img', { alt: '', loading: 'lazy', src: site + picture, onerror }));
  if (about) anchor.append(make('small', { textContent: about }));
  if (site + folder === home) anchor.setAttribute('aria-current', 'page');
  const others = games.map((game) => add(game.title, folder, game.path));
  return make('article', {}, [anchor, make('p', {}, others)]);
}

/** @type {(home: string, add: AddLink) => HTMLElement[]} */
function rowsOf(home, add) {
  const first = rowOf(today, home, add);
  const groups = lines.map(({ name, versions }) => {
    const rows = versions.map((version) => rowOf(version, home, add));
    if (rows.length === 1) return rows[0];
    const open = lines.length === 1 || versions.some(({ folder }) => site + folder === home);
    return make('details', { open }, [make('summary', { textContent: `${name} · ${rows.length} releases` }), ...rows]);
  });
  return [first, ...groups];
}

/** @param {import('./button.js').Parts} parts */
async function fill({ list, home, gallery = 'versions/', link, addStyles, onDevice }) {
  if (!list.firstChild) addStyles(styles);
  /** @type {Link[]} */
  const links = [];
  /** @type {AddLink} */
  function add(text, folder, path) {
    const anchor = link(text, folder + path);
    anchor.onclick = () => !anchor.hasAttribute('aria-disabled');
    links.push({ anchor, folder, path });
    return anchor;
  }
  const rows = make('section', {}, rowsOf(home, add));
  const saves = home === site ? '#saves' : `#saves-${home.slice(site.length, -1)}`;
  const footer = [add('All versions', gallery, ''), add('Saves and backups', gallery, saves)];
  list.replaceChildren(rows, make('footer', {}, footer));

  // The list is shown once this has returned.
  await new Promise((resolve) => setTimeout(resolve));
  const current = /** @type {HTMLElement | null} */ (rows.querySelector('[aria-current]'));
  if (current) rows.scrollTop = current.offsetTop - rows.clientHeight / 2;

  /** @param {boolean} isOffline */
  async function markLinks(isOffline) {
    for (const { anchor, folder, path } of links) {
      const isOut = isOffline && (await needsNetwork(onDevice, site + folder, site + folder + path));
      if (isOut) anchor.setAttribute('aria-disabled', 'true');
      else anchor.removeAttribute('aria-disabled');
    }
  }
  await watchSite(site, markLinks, () => rows.isConnected && !list.hidden);
}

document
  .querySelector('perennial-switcher')
  ?.addEventListener('fill', (event) => fill(/** @type {CustomEvent} */ (event).detail));
