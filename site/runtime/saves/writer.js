// Which build has last run on the root's saves. The ledger has that too, but only `localStorage` can be asked at once.
import { attempt } from '../patch.js';
import { BOOKKEEPING } from './namespace.js';
import { writeOnce } from './vault.js';

/**
 * The code that wrote some saves. Saves from before Perennial have an empty label.
 * @typedef {Partial<Release> & { version?: string | null }} Label
 */

/**
 * A label, or `{ unprepared: label }` for a build that ran when the code for backups had not loaded.
 * @typedef {Label & { unprepared?: Label }} WriterNote
 */

/** @typedef {import('./area.js').Area} Area */

/** @param {string} site */
export const noteKey = (site) => `${BOOKKEEPING}writer ${site}`;

/** @type {(local: Area, site: string) => WriterNote | undefined} */
export const readNote = (local, site) => attempt(() => JSON.parse(local.get(noteKey(site)) ?? ''));

/**
 * Leaves no note if there is no room for this one.
 * @type {(local: Area, site: string, note: WriterNote) => void}
 */
export function writeNote(local, site, note) {
  local.remove(noteKey(site));
  attempt(() => local.set(noteKey(site), JSON.stringify(note)));
}

/**
 * A build may get its tag after it went live, which is news too.
 * @type {(noted: WriterNote | undefined, label: Label) => boolean}
 */
export const isUpToDate = (noted, label) => noted?.build === label.build && (!label.tag || noted?.tag === label.tag);

/** @type {(game: Pick<Config, 'release' | 'version'>) => Label} */
export const labelOf = ({ release, version }) => ({ ...release, version });

/** @type {(site: string, next: Label, noteText?: string | null) => IDBValidKey} */
export const unpreparedKey = (site, next, noteText) => ['unprepared', site, `${next.build}`, noteText ?? ''];

/**
 * Keeps the keys as they are, when `next` is about to run with no backup. They become one later.
 * @type {(browser: import('./browser.js').BasicStorage, site: string, next: Label) => void}
 */
export function keepKeys({ local, open }, site, next) {
  const items = local.keys().map((key) => ({ key, value: local.get(key) }));
  const key = unpreparedKey(site, next, local.get(noteKey(site)));
  writeOnce(open, (store) => store.add({ items, next }, key));
}
