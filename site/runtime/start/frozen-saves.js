// Holds a frozen version's page while its saves are read into memory.
import { HAND_OVER_FAILED } from '../hand-over/hand-over.js';
import { openVersion, prepareVersion } from '../hand-over/version.js';
import { attempt } from '../patch.js';
import { addToJournal } from '../saves/journal.js';
import { BOOKKEEPING } from '../saves/namespace.js';
import { Note } from '../saves/record-format.js';
import { outranks } from '../saves/stamps.js';
import { holdPage } from './hold.js';
import { stopPage } from './stop.js';
import { askToPersist } from './todays-saves.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */
/** @typedef {import('../hand-over/version.js').VersionRecords} VersionRecords */

/**
 * Other windows use these directly, if they have the same `home` and the same `runtime`, which is its text.
 * @typedef {{ home: string, runtime: string, browser: BrowserStorage, records: VersionRecords }} FrozenSaves
 */

const KINDS = /** @type {const} */ (['items', 'cookies']);

/**
 * Gives nothing where storage is blocked.
 * @type {(browser: import('./browser.js').Browser, config: Config, runtime: string) => FrozenSaves | undefined}
 */
export function prepareFrozenSaves(browser, config, runtime) {
  const { home } = config;
  /**
   * After a deploy a window may have another runtime, and is then like any other tab.
   * @type {(other: any) => FrozenSaves | undefined}
   */
  function savesOf(other) {
    const saves = other && attempt(() => other.perennial?.installed.saves);
    return saves?.home === home && saves.runtime === runtime ? saves : undefined;
  }

  // A frame cannot outlive its parent, so the two can be one.
  const parents = savesOf(window.parent);
  const { storage } = browser;
  if (parents || !storage) return parents;

  askToPersist();
  let records = openVersion(storage, config);
  const preparing = prepareOrStop(storage, config, records);
  if (!holdPage(browser, storage, config, preparing)) records = startUnheld(storage, config, records, preparing);
  const { opener } = window;
  if (savesOf(opener)) joinOpener(records, () => savesOf(opener)?.records);
  return { home, runtime, browser: storage, records };
}

/**
 * A game that found no saves would start a new one, and write over them. So this never settles if they cannot be read.
 * @type {(storage: BrowserStorage, config: Config, records: VersionRecords) => Promise<void>}
 */
async function prepareOrStop(storage, config, records) {
  const skippingKey = `${BOOKKEEPING}without hand-over ${config.home}`;
  try {
    await prepareVersion(storage, config, records, { skipsHandOver: !!storage.session.get(skippingKey) });
  } catch (/** @type {any} */ error) {
    if (storage.hasNoDatabases(error)) return;
    // So that this is not inside a script of the page's.
    await new Promise((resolve) => setTimeout(resolve));
    const again = { text: 'Try again', press: () => location.reload() };
    const skip = {
      text: 'Start without them',
      press() {
        storage.session.set(skippingKey, '1');
        location.reload();
      },
    };
    const advice = `Nothing is lost. If the disk is full, make some room on it. (${error?.cause ?? error})`;
    if (error?.name !== HAND_OVER_FAILED) stopPage(`its saves could not be read. ${advice}`, [again]);
    else stopPage(`the saves from its time could not be brought here. ${advice}`, [again, skip]);
    await new Promise(() => {});
  }
}

/**
 * A pop-up and its opener can call each other, so each must see the other's writes at once, as in the browser's own
 * storage. The opener is looked up at each write, because it may have gone on to another page.
 * @type {(own: VersionRecords, findOpeners: () => VersionRecords | undefined) => void}
 */
function joinOpener(own, findOpeners) {
  for (const kind of KINDS) {
    const { receive, followers } = own[kind];
    const follow = () => findOpeners()?.[kind].followers.add(receive);
    followers.add((record) => {
      follow();
      findOpeners()?.[kind].receive(record);
    });
    follow();
    addEventListener('pagehide', () => findOpeners()?.[kind].followers.delete(receive));
  }
}

/**
 * A page that cannot be held starts from the journals, and stores nothing until `whole` is read. If that
 * has more, it goes into this tab's journal and the page loads again.
 * @type {(storage: BrowserStorage, config: Config, whole: VersionRecords, reading: Promise<void>) => VersionRecords}
 */
function startUnheld(storage, config, whole, reading) {
  const records = openVersion(storage, config);
  const parts = KINDS.map((kind) => {
    records[kind].readJournals();
    const known = new Map(records[kind].all().map(({ name, stamp }) => [name, stamp]));
    /** @param {import('../saves/record-format.js').SaveRecord} record */
    const wasMissed = ({ name, stamp }) =>
      (typeof name === 'string' || name === Note.start) && outranks(stamp, known.get(name));
    return { kind, wasMissed, resume: records[kind].pause() };
  });
  void reading.then(() => {
    const missesSome = parts.some(({ kind, wasMissed }) => whole[kind].all().some(wasMissed));
    const passOn = () =>
      KINDS.flatMap((kind) => whole[kind].all()).every((record) => addToJournal(storage.session, record));
    if (missesSome && passOn()) location.reload();
    else for (const { kind, resume } of parts) void records[kind].load().finally(resume);
  });
  return records;
}
