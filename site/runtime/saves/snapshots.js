// Before another build first runs at the root, the saves there are put away as the last one left them.
// Which version they belong to is settled when that version is visited; see hand-over.js.
import { fromStoredSaves, hasSaves, readSaves, toStoredSaves } from './contents.js';
import { forgetFormatOneWriter, formatOneWriter, readFormatOne } from './format-1.js';
import { isReserved, namespace } from './namespace.js';
import { storeRecords } from './record-format.js';
import { worthKeeping } from './releases.js';
import { fetchFrom } from './vault.js';
import { changeRoot, isUpToDate, readNote, storeWriter, writeNote } from './writer.js';

/** @typedef {import('./browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('./writer.js').Label} Label */
/** @typedef {import('./contents.js').Saves & { cookies: string[] }} Snapshot */

/** @param {Label} label */
export const idOf = ({ build, version }) => build ?? version ?? '';

/** @param {Snapshot} snapshot */
export const isEmpty = (snapshot) => !hasSaves(snapshot) && !snapshot.cookies.length;

/** @type {(browser: BrowserStorage, site: string) => Promise<import('./writer.js').Root>} */
export const rootOf = async ({ vault }, site) => (await fetchFrom(vault, ['root', site])) ?? { snapshots: [] };

/**
 * The code that wrote the root's saves, if `localStorage` tells.
 * @type {(browser: BrowserStorage, site: string) => Label | undefined}
 */
export const notedWriter = ({ local }, site) => readNote(local, site) ?? formatOneWriter(local, site);

/**
 * The root's saves as they are now.
 * @type {(browser: BrowserStorage, site: string, onFailure: (error: unknown) => void) => Promise<Snapshot>}
 */
export async function readRoot(browser, site, onFailure) {
  const game = { home: site, frozen: false };
  const { ownNames, toStored } = namespace(game);
  const items = ownNames(browser.local.keys()).map((key) => ({ key, value: browser.local.get(toStored(key)) ?? '' }));
  const cookies = browser.cookies().filter((cookie) => !isReserved(cookie));
  return { cookies, ...(await readSaves(browser, game, items, onFailure)) };
}

/** @type {(browser: BrowserStorage, site: string, id: string) => Promise<Snapshot | undefined>} */
export async function readSnapshot({ vault }, site, id) {
  const stored = await fetchFrom(vault, ['snapshot', site, id]);
  return stored && { ...fromStoredSaves(stored), cookies: stored.cookies };
}

/**
 * Makes the root ready for the build `label`. Its code must wait for the promise, if there is one.
 * @type {(browser: BrowserStorage, site: string, label: Label) => Promise<void> | undefined}
 */
export function prepareRoot(browser, site, label) {
  const noted = notedWriter(browser, site);
  if (isUpToDate(noted, label)) return undefined;
  const steps = [migrateFormatOne(browser, site)];
  if (noted?.build !== label.build) steps.push(takeSnapshot(browser, site, label, noted));
  return Promise.allSettled(steps).then(() => noteWriter(browser, site, label));
}

/**
 * Some of those records point at keys of today's game, which is about to change them.
 * @type {(browser: BrowserStorage, site: string) => Promise<void>}
 */
async function migrateFormatOne({ local, vault }, site) {
  const { records, forget } = readFormatOne(local, site);
  if (records.length) await storeRecords(vault, records);
  forget();
}

/** @type {(browser: BrowserStorage, site: string, label: Label) => Promise<void>} */
async function noteWriter({ local, vault }, site, label) {
  forgetFormatOneWriter(local, site);
  writeNote(local, site, label);
  const storing = storeWriter(vault, site, label).catch(() => {});
  // The game waits for the vault only if `localStorage` had no room for the note.
  if (!readNote(local, site)) await storing;
}

/** @type {(browser: BrowserStorage, site: string, label: Label, noted: Label | undefined) => Promise<void>} */
async function takeSnapshot(browser, site, label, noted) {
  // With `localStorage` full, the note is in the vault alone.
  if (!noted && browser.local.size() && (await rootOf(browser, site)).writer?.build === label.build) return;
  let isPartial = false;
  /** @param {unknown} error */
  function warn(error) {
    isPartial = true;
    console.warn('Perennial could not keep all saves.', error);
  }
  const saves = await readRoot(browser, site, warn);
  if (isEmpty(saves)) return;
  const { usage = 0, quota = Infinity } = (await browser.estimate()) ?? {};

  /** @param {Snapshot} snapshot */
  const store = (snapshot) =>
    changeRoot(browser.vault, site, (root, vault) => {
      // Another tab was first, and its game may have changed what was read here.
      if (root.writer?.build === label.build) return root;
      const earlier = { ...(noted ?? root.writer), isPartial };
      const all = [...root.snapshots.filter((other) => idOf(other) !== idOf(earlier)), earlier];
      const snapshots = worthKeeping(all, usage > quota / 2);
      vault.put({ ...toStoredSaves(snapshot), cookies: snapshot.cookies }, ['snapshot', site, idOf(earlier)]);
      for (const other of all) if (!snapshots.includes(other)) vault.delete(['snapshot', site, idOf(other)]);
      return { writer: label, snapshots };
    });
  try {
    await store(saves);
  } catch (error) {
    warn(error);
    // When the browser has no room, the smaller part is better than none.
    await store({ ...saves, databases: [], files: [] }).catch(warn);
  }
}
