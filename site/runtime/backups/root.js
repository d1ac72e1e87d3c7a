// Before another build runs at the root, the saves there are backed up. Which version they suit is settled when that
// version is visited; see hand-over/.
import { attempt } from '../patch.js';
import { setChore } from '../saves/chores.js';
import { NOTHING, withoutCredentials } from '../saves/contents.js';
import { splitPair } from '../saves/cookie-jar.js';
import { credentialRules } from '../saves/credentials.js';
import { forgetFormatOneWriter, readFormatOne } from '../saves/format-1.js';
import { isReserved, namespace } from '../saves/namespace.js';
import { playTime } from '../saves/play-time.js';
import { storeRecords } from '../saves/record-format.js';
import { forgetPassingKeys, forgetSpilled } from '../saves/spill.js';
import { putNamesAway } from '../saves/used-names.js';
import { isUpToDate, keepKeys, labelOf, noteKey, readNote, unpreparedKey, writeNote } from '../saves/writer.js';
import { adoptUnprepared } from './adopting.js';
import { withHeadStart } from './head-start.js';
import { changeLedger, readLedger } from './ledger.js';
import { afterRun, notedWriter, spilledNotes, withNotes } from './lineage.js';
import { sourcesOf, storedSources } from './sources.js';
import { makeBackup, timeLimit, withBackups } from './store.js';

/** @typedef {import('../saves/browser.js').BrowserStorage} BrowserStorage */

/** What has not been read by then is left out. */
const READING_MS = 1500;
/** The game starts by then, whatever the browser does. With the script's own loading, that is within two seconds. */
const LONGEST_WAIT_MS = 1800;
/** A small database that was opened in time may answer until then. */
const GRACE_MS = 10_000;

/**
 * The root's keys and cookies, as they are at the call.
 * @type {(browser: BrowserStorage, site: string) => Promise<import('../saves/contents.js').Saves>}
 */
export async function heldAtRoot(browser, site) {
  const { ownNames, toStored } = namespace({ home: site, frozen: false });
  const items = ownNames(browser.local.keys()).map((key) => ({ key, value: browser.local.get(toStored(key)) ?? '' }));
  const pairs = browser.cookies().filter((cookie) => !isReserved(cookie));
  const details = pairs.length ? await browser.cookieDetails() : [];
  const cookies = pairs.map(splitPair).map(({ name, value }) => {
    const { path, expires } = details.find((it) => it.name === name && it.value === value) ?? {};
    return { name, value, path, expires };
  });
  return { ...NOTHING, items, cookies };
}

/**
 * Makes the root ready for today's `game`. Its code must wait for the promise, if there is one.
 * @type {(browser: BrowserStorage, game: SavingGame) => Promise<void> | undefined}
 */
export function prepareRoot(browser, game) {
  const { local } = browser;
  const { site } = game;
  if (isUpToDate(readNote(local, site), labelOf(game))) return undefined;
  const next = labelOf(game);
  // The build that ran before may have been taken back.
  const noted = notedWriter(local, site);
  if (noted) setChore(local, site, 'offer');
  if (noted && noted.version !== next.version) setChore(local, site, 'count', false);
  let hasStarted = false;
  function start() {
    if (hasStarted) return;
    hasStarted = true;
    forgetFormatOneWriter(local, site);
    writeNote(local, site, next);
  }
  const backingUp = new Promise((resolve) => {
    const release = () => resolve(start());
    backUpRoot(browser, game, { release, hasStarted: () => hasStarted }).then(release, (error) =>
      resolve(console.warn('Perennial could not back up the saves.', error)),
    );
  });
  const wait = timeLimit(LONGEST_WAIT_MS);
  const ready = Promise.allSettled([backingUp, migrateFormatOne(browser, site)]);
  return Promise.race([ready, wait.over]).then(() => {
    wait.end();
    // The backup has failed or is late, and the tab may close before it is stored.
    if (!hasStarted) attempt(() => keepKeys(browser, site, next));
    start();
  });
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

/**
 * What is read before the game starts is stored even if the game has started by then.
 * @type {(browser: BrowserStorage, game: SavingGame, page: { release: () => void, hasStarted: () => boolean })
 *   => Promise<void>}
 */
async function backUpRoot(browser, game, page) {
  const { local, vault } = browser;
  const { site, app } = game;
  const next = labelOf(game);
  const rules = credentialRules(game);
  const noted = notedWriter(local, site);
  const noteText = local.get(noteKey(site));
  const ownKey = unpreparedKey(site, next, noteText);
  const played = playTime(local, site);
  const clock = timeLimit(READING_MS);
  // A new note tells that a game has started, in this tab or in another.
  const limit = { over: clock.over, isOver: () => clock.isOver() || local.get(noteKey(site)) !== noteText };
  const holding = heldAtRoot(browser, site);
  const grace = timeLimit(GRACE_MS);
  const listing = Promise.race([
    storedSources(browser, game, rules).then(
      (sources) => withHeadStart(sources, limit.isOver, grace.over),
      () => undefined,
    ),
    clock.over.then(() => undefined),
  ]);

  await withBackups(browser, site, async () => {
    const [held, stored] = await Promise.all([holding, listing]);
    const sources = [...sourcesOf(withoutCredentials(held, rules)), ...(stored ?? [])];
    const newerNote = !page.hasStarted() && local.get(noteKey(site)) !== noteText && notedWriter(local, site);
    if (newerNote && newerNote.build === next.build) return;
    // A new player need not wait for the ledger to be made.
    if (!sources.length && stored) page.release();

    // If this is late, the keys that the page has kept meanwhile are those in `held`.
    await adoptUnprepared(browser, game, () => (page.hasStarted() ? ownKey : undefined));
    const [ledger, spilled] = await Promise.all([readLedger(vault, site), spilledNotes(browser, site)]);
    // Another tab may have done all this while this one waited too long.
    const isDone = page.hasStarted() && ledger.last === next.build;
    const before = withNotes(ledger, spilled, isDone ? undefined : newerNote || noted);
    /** @param {IDBObjectStore} store */
    function alsoChange(store) {
      forgetSpilled(store, spilled);
      forgetPassingKeys(store);
      store.delete(ownKey);
      return afterRun(before, next);
    }
    if (before.last === next.build) {
      await changeLedger(vault, site, (_, store) => ({ app, ...alsoChange(store) }));
    } else {
      const about = { label: before.owner, next, played, isPartial: !stored };
      await makeBackup(browser, game, { ...about, reason: 'update' }, { ledger, sources, limit, alsoChange });
    }
    page.release();
    await putNamesAway(browser, site);
  }).finally(() => [clock, grace].forEach(({ end }) => end()));
}
