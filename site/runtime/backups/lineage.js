// Whose saves are at the root. Once a later build has run on them, they count as that build's until they are restored,
// so neither a rollback nor a page from the cache can pass them off as an older release's.
import { attempt } from '../patch.js';
import { formatOneWriter } from '../saves/format-1.js';
import { readSpilled } from '../saves/spill.js';
import { noteKey, readNote } from '../saves/writer.js';
import { isEarlierRelease } from './releases.js';

/** @typedef {import('../saves/writer.js').Label} Label */
/** @typedef {Pick<import('./ledger.js').Ledger, 'owner' | 'last' | 'builds'>} Lineage */

const MOST_BUILDS = 200;

/** @type {(label: Label, lineage: Lineage) => boolean} */
function isEarlier(label, { owner, builds }) {
  const place = builds.indexOf(`${label.build}`);
  return (place >= 0 && place < builds.indexOf(`${owner.build}`)) || isEarlierRelease(label, owner);
}

/** @type {(lineage: Lineage, label: Label | undefined) => Lineage} */
export function afterRun({ owner, last, builds }, label) {
  if (!label) return { owner, last, builds };
  const { build } = label;
  if (build && build === owner.build)
    return { owner: owner.tagged && !label.tagged ? owner : label, last: build, builds };
  const staysOwner = isEarlier(label, { owner, builds });
  const place = staysOwner ? Math.max(builds.indexOf(`${owner.build}`), 0) : builds.length;
  const known = !build || builds.includes(build) ? builds : [...builds.slice(0, place), build, ...builds.slice(place)];
  return { owner: staysOwner ? owner : label, last: build, builds: known.slice(-MOST_BUILDS) };
}

/** @type {(note: import('../saves/writer.js').WriterNote | undefined) => Label | undefined} */
const writerIn = (note) => note?.unprepared ?? note;

/** @type {(text: string | null | undefined) => Label | undefined} */
export const writerInText = (text) => writerIn(attempt(() => JSON.parse(`${text}`)) ?? undefined);

/**
 * The build that ran last, if `localStorage` tells.
 * @type {(local: import('../saves/area.js').Area, site: string) => Label | undefined}
 */
export const notedWriter = (local, site) => writerIn(readNote(local, site)) ?? formatOneWriter(local, site);

/**
 * The notes that have had to leave `localStorage`.
 * @type {(browser: import('../saves/browser.js').BrowserStorage, site: string)
 *   => Promise<import('../saves/spill.js').Spilled[]>}
 */
export const spilledNotes = async (browser, site) =>
  (await readSpilled(browser, noteKey(site))).filter(({ key }) => key === noteKey(site));

/**
 * A ledger may not have heard of every build that the notes tell of.
 * @type {(lineage: Lineage, spilled: import('../saves/spill.js').Spilled[], noted: Label | undefined) => Lineage}
 */
export const withNotes = (lineage, spilled, noted) =>
  [...spilled.map(({ text }) => writerInText(text)), noted].reduce(afterRun, lineage);
