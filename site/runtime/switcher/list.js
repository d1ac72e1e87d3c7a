// The switcher's list, which a page loads when a player opens it.
import { isOnDevice, isOnline } from '../offline/reachable.js';
import styles from './list.css';

/**
 * @typedef {{ title: string, folder: string, entry: string, picture: string | null, about: string, games: { title:
 * string, path: string }[] }} Row
 * @typedef {{ site: string, today: Row, lines: { name: string, versions: Row[] }[] }} Versions
 */
const { site, today, lines } = /** @type {Versions} */ (/** @type {unknown} */ (PERENNIAL_CONFIG));

/** @type {(tag: string, properties: object) => HTMLElement} */
const make = (tag, properties) => Object.assign(document.createElement(tag), properties);

/** @param {import('./button.js').Parts} parts */
async function fill({ list, home, link, addStyles, request, match }) {
  if (!list.firstChild) addStyles(styles);
  /** @type {{ anchor: HTMLElement, page: string }[]} */
  const links = [];
  /** @type {(text: string, path: string, className: string) => HTMLElement} */
  function add(text, path, className) {
    const anchor = Object.assign(link(text, path), { className });
    links.push({ anchor, page: site + path });
    return anchor;
  }
  /** @param {Row} row */
  function rowsOf({ title, folder, entry, picture, about, games }) {
    const anchor = add(title, folder + entry, picture || about ? 'game' : '');
    if (picture)
      anchor.prepend(
        make('img', {
          alt: '',
          loading: 'lazy',
          src: site + picture,
          onerror: () => anchor.firstElementChild?.remove(),
        }),
      );
    if (about) anchor.append(make('small', { textContent: about }));
    if (site + folder === home) anchor.setAttribute('aria-current', 'page');
    return [anchor, ...games.map((game) => add(game.title, folder + game.path, 'inner'))];
  }
  const groups = lines.flatMap(({ name, versions }) => {
    if (versions.length === 1) return rowsOf(versions[0]);
    const group = make('details', {
      open: lines.length === 1 || versions.some(({ folder }) => site + folder === home),
    });
    group.append(
      make('summary', { textContent: `${name} · ${versions.length} releases` }),
      ...versions.flatMap(rowsOf),
    );
    return group;
  });
  list.replaceChildren(...rowsOf(today), ...groups, add('All versions…', 'versions/', ''));

  const online = isOnline(request, site);
  // The list is shown once this has returned.
  await new Promise((resolve) => setTimeout(resolve));
  list.scrollTop = /** @type {HTMLElement} */ (list.querySelector('[aria-current]'))?.offsetTop - list.clientHeight / 2;
  if (await online) return;
  for (const { anchor, page } of links)
    if (!(await isOnDevice(match, page))) Object.assign(anchor, { ariaDisabled: 'true', tabIndex: -1 });
}

document
  .querySelector('perennial-switcher')
  ?.addEventListener('fill', (event) => fill(/** @type {CustomEvent} */ (event).detail));
