// What storage format 1 left in `localStorage`.
//
// It kept a version's keys under its prefix, each as a letter and then the value: `w` was written and `x` removed;
// `c` was copied from today's key, `n` was missing there, and `p` was still to be read there.
import { BOOKKEEPING, isReserved, prefixOf } from './namespace.js';
import { Note } from './record-format.js';
import { EARLIEST_OWN, LATEST_HANDED_OVER, Source } from './stamps.js';

/** @typedef {import('./record-format.js').SaveRecord} SaveRecord */
/** @typedef {import('./area.js').Area} Area */

const SEALED = `${BOOKKEEPING}sealed `;
const PINS = `${BOOKKEEPING}pins `;

/**
 * The records of the version with the prefix `only`, or else of all the site's versions. `forget` removes their keys.
 * @type {(area: Area, site: string, only?: string) => { records: SaveRecord[], forget: () => void }}
 */
export function readFormatOne(area, site, only) {
  const form = new RegExp(`^(${SEALED})?(${prefixOf(site).slice(0, -1)}[a-z\\d-]+__)([^]*)`);
  /** @type {SaveRecord[]} */
  const records = [];
  /** @type {Map<string, string | null>} */
  const found = new Map();
  for (const key of area.keys().filter(isReserved)) {
    const [, sealed, prefix, name] = form.exec(key) ?? [];
    // Another project's game, one folder down, keeps the keys that look reserved under a prefix of this shape.
    const isWanted = only ? prefix === only : prefix && prefix !== BOOKKEEPING && !isReserved(name);
    if (isWanted && sealed) records.push({ prefix, name: Note.start, stamp: LATEST_HANDED_OVER, value: '' });
    else if (isWanted) records.push(readKey(area, prefix, name));
    if (isWanted || (!only && key.startsWith(PINS))) found.set(key, area.get(key));
  }
  return { records, forget: () => found.forEach((text, key) => area.get(key) === text && area.remove(key)) };
}

/** @type {(area: Area, prefix: string, name: string) => SaveRecord} */
function readKey(area, prefix, name) {
  const text = area.get(prefix + name) ?? '';
  const isOwn = /^[wx]/.test(text) || area.get(SEALED + prefix);
  const stamp = isOwn ? EARLIEST_OWN : { source: Source.inherited, time: 0 };
  if (text === 'p') return { prefix, name, stamp, value: area.get(name) };
  return { prefix, name, stamp, value: /^[wc]/.test(text) ? text.slice(1) : null };
}

/** @param {string} site */
const heirKey = (site) => `${BOOKKEEPING}heir ${site}`;
/** @param {string} site */
const ownerKey = (site) => `${BOOKKEEPING}owner ${site}`;

/**
 * It noted the root's version, and the one that still awaited its databases.
 * @type {(area: Area, site: string) => { version: string | null } | undefined}
 */
export function formatOneWriter(area, site) {
  const version = area.get(heirKey(site))?.slice(site.length, -1) ?? area.get(ownerKey(site));
  // A year is a stray tag's number more often than a version's, and an unknown writer suits either.
  return version ? { version: /^v\d{4}/.test(version) ? null : version } : undefined;
}

/** @type {(area: Area, site: string) => void} */
export function forgetFormatOneWriter(area, site) {
  area.remove(heirKey(site));
  area.remove(ownerKey(site));
}
