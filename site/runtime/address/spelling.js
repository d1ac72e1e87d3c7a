// Finds a file that the game names in another letter case or Unicode form, as its author's disk did.
//
// The runtime is told only the files and folders whose names are not folded already. Any other name is
// either a file in its folded form, or no file at all.
import { isRequest } from '../language/brands.js';
import { origin } from '../origin.js';
import { attempt } from '../patch.js';

const FILE_NAME = /\.[a-z\d]+$/i;
const MAY_BE_UNFOLDED = /[^\x20-\x24\x26-\x40\x5b-\x7e]/;

/**
 * `xtask/src/files.rs` folds names in the same way.
 * @param {string} name
 */
const fold = (name) => name.normalize('NFC').toLowerCase();

/** @type {(config: Config, base: () => string) => Move} */
export function speller({ home, spellings }, base) {
  if (!spellings) return (url) => url;
  const folder = origin + home;
  const namesByFolder = new Map(Object.entries(spellings));
  const hasUnfoldedNames = namesByFolder.size > 0;
  /** @type {Map<string, Map<string, string>>} */
  const indexes = new Map();

  /** @type {(parent: string, name: string) => string} */
  function nameIn(parent, name) {
    const known = namesByFolder.get(parent);
    if (!known) return fold(name);
    if (!indexes.has(parent)) {
      // An exact name goes before a folded one.
      indexes.set(parent, new Map([...known.map((it) => pair(fold(it), it)), ...known.map((it) => pair(it, it))]));
    }
    const index = indexes.get(parent);
    return index?.get(name) ?? index?.get(fold(name)) ?? fold(name);
  }

  /** @type {(path: string) => string} */
  const spell = (path) =>
    path
      .split(/\/+/)
      .reduce((parent, name) => `${parent}${nameIn(parent, name)}/`, '')
      .slice(0, -1);

  /**
   * URLs from the root that were found right. A game names the same few files again and again.
   * @type {Set<string>}
   */
  const correct = new Set();

  return (input) => {
    const text = `${input}`;
    if (input == null || isRequest(input) || /^(data:|blob:|#)/.test(text) || !text.includes('.')) return input;
    if (hasUnfoldedNames ? correct.has(text) : !MAY_BE_UNFOLDED.test(text)) return input;
    const url = attempt(() => new URL(text, base()));
    if (!url?.href.startsWith(folder) || !FILE_NAME.test(url.pathname)) return input;
    const path = attempt(() => decodeURIComponent(url.pathname.slice(home.length)));
    const spelled = path && spell(path);
    if (spelled === path && text[0] === '/' && !url.search) correct.add(text);
    if (spelled === undefined || spelled === path) return input;
    return folder + spelled.split('/').map(encodeURIComponent).join('/') + url.search + url.hash;
  };
}

/** @type {(key: string, value: string) => [string, string]} */
const pair = (key, value) => [key, value];
