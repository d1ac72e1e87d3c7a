// Backups are never lost to ordinary use, and never in the game's way.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { result, script, until } from '../isolation/scenario.mjs';
import { SLOTS, miner, shows, story } from './releases.mjs';

const TWO_LINES = { 'v1.0.0': miner(1), 'v2.0.0': miner(2) };
const tagsOf = async () => (await perennial.saves.list()).map(({ tag }) => tag);

story("an old page that runs again does not pass migrated saves off as its own", { releases: TWO_LINES, kinds: ['chromium', 'firefox'] }, async ({ deploy, visit }) => {
  for (const [tag, rest] of [['v1.0.0', '?500'], ['v2.0.0'], ['v1.0.0', '?1'], ['v2.0.0']]) {
    deploy(tag);
    await visit(rest);
  }
  assert.deepEqual([await visit('v1/'), await visit('', tagsOf)], [500, ['v2.0.0', 'v2.0.0', 'v1.0.0']]);
});

/** Takes a file off the site during `action`. */
async function without(folder, file, action) {
  fs.renameSync(path.join(folder, file), path.join(folder, 'away'));
  await action();
  fs.renameSync(path.join(folder, 'away'), path.join(folder, file));
}

story('the keys are backed up even when the code for backups does not load', { releases: TWO_LINES }, async ({ deploy, enter, host, visit }) => {
  deploy('v1.0.0');
  await visit('?500');
  deploy('v2.0.0');
  await without(host.folder, 'versions/prepare.js', async () => assert.equal(await result(await enter()), 0));
  assert.deepEqual([await visit(), await visit('v1/')], [0, 500]);
});

const COUNTS_VISITS = script('window.result = localStorage.visits = Number(localStorage.visits ?? 0) + 1');
const MOVES = { releases: { 'v1.0.0': COUNTS_VISITS, 'v2.0.0': COUNTS_VISITS }, base: '/kite/', settings: '[build]\nbuilt_for = "/"' };

story("a game that moves, and has run with no runtime, leaves saves that are not the earlier build's", MOVES, async ({ deploy, host, visit }) => {
  deploy('v1.0.0');
  await visit('', tagsOf);
  deploy('v2.0.0');
  await without(host.folder, 'perennial-runtime.js', () => visit());
  assert.deepEqual([await visit(), await visit('', tagsOf)], [3, []]);
});

story('a version that is frozen again from another release has a backup first', { releases: { 'v1.0.0': miner(1), 'v1.1.0': miner(2) } }, async ({ deploy, host, repository, visit }) => {
  deploy('v1.0.0');
  await visit('v1/?500');
  repository.tool('archive', 'v1.1.0', '--replace');
  host.folder = repository.buildSite('replaced');
  assert.deepEqual([await visit('v1/'), await visit('v1/', tagsOf)], [0, ['v1.0.0']]);
});

story('a frozen game that cannot read its saves says so, and does not start', { releases: TWO_LINES }, async ({ context, deploy, host, visit }) => {
  deploy('v2.0.0');
  await visit('v1/?50');
  const tab = await context.newPage();
  const { identifier } = await tab.evaluateOnNewDocument(() => {
    IDBObjectStore.prototype.getAll = () => {
      throw new DOMException('The disk is full.', 'UnknownError');
    };
  });
  await tab.goto(`${host.url}v1/`).catch(() => {});
  const button = await tab.waitForSelector('button::-p-text(Try again)');
  assert.deepEqual(await tab.evaluate(() => ['result' in window, document.body.textContent.includes('could not be read')]), [false, true]);
  await tab.removeScriptToEvaluateOnNewDocument(identifier);
  await button.click();
  await shows(tab, 50);
});

story('a frozen game whose runtime does not load says so on the screen', { releases: TWO_LINES, kinds: ['chromium', 'firefox'] }, async ({ deploy, enter, host }) => {
  deploy('v2.0.0');
  await without(host.folder, 'v1/perennial-runtime.js', async () => {
    const tab = await enter('v1/');
    await tab.evaluate(() => new Promise((drawn) => requestAnimationFrame(drawn)));
    assert.deepEqual(await tab.evaluate(() => ['result' in window, document.body.innerText.slice(0, 28)]), [false, 'This version was not started']);
  });
});

const HOARDER = script(`${SLOTS} window.inSlots = inSlots; localStorage.name ??= 'Io'; window.result = 1;
  window.hoard = async (megabytes) => {
    for (let slot = 0; slot < megabytes; slot += 1) {
      const bytes = new Uint8Array(1 << 20);
      for (let at = 0; at < bytes.length; at += 65536) crypto.getRandomValues(bytes.subarray(at, at + 65536));
      await inSlots('hoard', 'readwrite', (slots) => slots.put(bytes, slot));
    }
  }`);
const PATCHES = Object.fromEntries([0, 1, 2, 3].map((patch) => [`v1.0.${patch}`, HOARDER]));

/** The bytes of all pieces that are stored, and the ledger's backups. A page with no runtime sees them. */
async function stored({ enter }) {
  const raw = await enter('versions/catalog.json');
  const found = await raw.evaluate(() => navigator.locks.request('perennial_-__backups /', () => new Promise((resolve) => {
    indexedDB.open('perennial_-__vault').onsuccess = ({ target: { result: vault } }) => {
      const store = vault.transaction('saves').objectStore('saves');
      const [pieces, ledger] = [store.getAll(IDBKeyRange.bound(['piece'], ['piece', []])), store.get(['ledger', '/'])];
      ledger.onsuccess = () => resolve({ megabytes: pieces.result.flat().filter(({ value }) => value.length === 1 << 20).length, backups: ledger.result.backups });
    };
  })));
  await raw.close();
  return found;
}

story('backups keep to their budget, and what is too large is left out whole', { releases: PATCHES, settings: 'backup_megabytes = 3' }, async (player) => {
  const { deploy, enter, visit } = player;
  deploy('v1.0.0');
  await visit('', () => hoard(4).then(() => inSlots('saves', 'readwrite', (slots) => slots.put('hero', 1))));
  deploy('v1.0.1');
  const tab = await enter();
  const { megabytes, backups: [{ parts, leftOut }] } = await stored(player);
  assert.deepEqual([megabytes, parts[0].kind, leftOut[0]], [0, 'keys', { kind: 'database', name: 'hoard' }]);
  await tab.goto(`${player.host.url}versions/#saves`);
  await tab.waitForSelector('#saves small::-p-text(Left out, for lack of room or time: the database “hoard”)');
});

story('with a budget of 0 there are no backups', { releases: TWO_LINES, settings: 'backup_megabytes = 0' }, async ({ deploy, visit }) => {
  deploy('v1.0.0');
  await visit('?500');
  deploy('v2.0.0');
  assert.deepEqual(await visit('', tagsOf), []);
});

story('a database that does not answer holds up neither the game nor the other saves', { releases: PATCHES }, async (player) => {
  const { deploy, enter } = player;
  deploy('v1.0.0');
  const old = await enter();
  await old.evaluate(() => new Promise((resolve) => {
    indexedDB.open('stuck', 1).onsuccess = ({ target }) => {
      window.held = target.result;
      indexedDB.open('stuck', 2).onblocked = () => resolve();
    };
  }));
  deploy('v1.0.1');
  assert.equal(await result(await enter()), 1);
  const { backups: [{ parts, leftOut, isPartial }] } = await stored(player);
  assert.deepEqual([parts.map(({ kind }) => kind), isPartial || leftOut[0].name === 'stuck'], [['keys'], true]);
});

story('backups give way when the game finds the disk full', { releases: PATCHES }, async (player) => {
  const { deploy, enter, host, visit } = player;
  deploy('v1.0.0');
  await visit('', () => hoard(3));
  // The gallery's backups have no limit of time, so this one is whole on the slowest machine.
  const gallery = await enter('versions/#saves');
  await gallery.locator('[data-part=clear]').click();
  await gallery.locator('[data-part=replace]').click();
  await gallery.waitForSelector('[data-part=status]::-p-text(Cleared)');
  await gallery.close();
  assert.equal((await stored(player)).megabytes, 3);

  const tab = await enter();
  const session = await tab.createCDPSession();
  await session.send('Storage.overrideQuotaForOrigin', { origin: new URL(host.url).origin, quotaSize: 2 ** 20 });
  await until(() => tab.evaluate(() => hoard(1).then(() => false, ({ name }) => name === 'QuotaExceededError')));
  await until(async () => (await stored(player)).megabytes === 0);
});
