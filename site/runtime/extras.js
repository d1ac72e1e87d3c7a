// The parts of the runtime that few visits need, which it imports from `/versions/extras.js`.
import { readDatabase, writeDatabase } from './database.js';
import { isReserved, prefixOf } from './namespace.js';
import styles from './switcher-list.css';

/**
 * Copies the root's databases to `heir`, apart from any that it has of its own.
 * @type {(factory: Pick<IDBFactory, 'open' | 'databases'>, heir: string) => Promise<unknown>}
 */
export async function copyDatabases({ open, databases }, heir) {
  const names = (await databases()).map(({ name = '' }) => name);
  const prefix = prefixOf(heir);
  const copy = async (/** @type {string} */ name) => {
    const contents = await readDatabase(open(name));
    await writeDatabase(open(prefix + name, contents.version), contents);
  };
  return Promise.allSettled(names.filter((name) => !isReserved(name) && !names.includes(prefix + name)).map(copy));
}

/**
 * Fills the switcher's list. `link` makes a link from a path within the site.
 * @type {(list: HTMLElement, sheet: CSSStyleSheet, link: (text: string, path: string) => HTMLElement, config: Config) => Promise<void>}
 */
export async function listVersions(list, sheet, link, { site, home }) {
  /** @type {{ games: { title: string, folder: string, entry: string }[] }} */
  const { games } = await (await fetch(`${site}versions/catalog.json`)).json();
  const links = games.map(({ title, folder, entry }) =>
    Object.assign(link(title, folder + entry), site + folder === home && { ariaCurrent: 'page' }),
  );
  list.replaceChildren(...links, link('All versions…', 'versions/'));
  sheet.replaceSync(styles);
}
