// The fixtures are what a browser held, and a file that it exported, in format 2. Never make them again.
//
// The player had played v1, v2 and v3 at the root, opened /v1/ but not /v2/, and imported a file over v3's saves.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { page, scenario, setOff, until } from '../isolation/scenario.mjs';
import { writeFiles } from '../support/repository.mjs';

const STORED = fs.readFileSync(new URL('stored-format-2.json', import.meta.url), 'utf8');
const FILE = path.join(import.meta.dirname, 'saves-format-2.json');

/** Runs in a page that has no runtime, and so writes the stored names as they are. */
async function plant(json) {
  // A browser that has no private files had none in its snapshots either.
  const isLacking = (key) => key === 'files' && !navigator.storage?.getDirectory;
  const stored = JSON.parse(json, (key, value) => (isLacking(key) ? [] : value?.arrayBuffer ? new Uint8Array(value.arrayBuffer).buffer : value));
  Object.assign(localStorage, stored.localStorage);
  for (const cookie of stored.cookies) document.cookie = cookie;
  for (const { name, version, store, records } of stored.databases) {
    const request = indexedDB.open(name, version);
    request.onupgradeneeded = () => {
      const made = request.result.createObjectStore(store);
      for (const { key, value } of records) made.put(value, key);
    };
    await new Promise((resolve) => (request.onsuccess = () => resolve(request.result.close())));
  }
  for (const [path, text] of Object.entries(stored.files)) {
    let folder = await navigator.storage.getDirectory();
    for (const name of path.split('/').slice(0, -1)) folder = await folder.getDirectoryHandle(name, { create: true });
    const stream = await (await folder.getFileHandle(path.split('/').pop(), { create: true })).createWritable();
    await stream.write(text);
    await stream.close();
  }
}

async function everything() {
  const done = (request) => new Promise((resolve) => (request.onsuccess = () => resolve(request.result)));
  const database = await done(indexedDB.open('saves'));
  const slot = await done(database.transaction('slots').objectStore('slots').get(1));
  database.close();
  const file = await (await navigator.storage?.getDirectory?.())?.getFileHandle('world.sav');
  const world = file ? await (await file.getFile()).text() : null;
  return { items: { ...localStorage }, cookies: document.cookie.split('; ').sort(), slot, world };
}

/** WebKitGTK has no private files. */
const savesOf = (who, kind, items, cookies) => ({ items, cookies, slot: { hero: who }, world: kind === 'webkit' ? null : who });
const says = (gallery, words) => until(() => gallery.$eval('[data-part=status]', (it, words) => it.textContent.includes(words), words));

scenario('what a browser holds in format 2 opens whole', {}, async ({ kind, host, repository, today }) => {
  const later = path.join(repository.outside, 'later');
  if (!fs.existsSync(later)) {
    repository.release('v4.0.0', { 'index.html': page('four') });
    repository.tool('archive', 'v2.0.0');
    writeFiles(repository.buildSite('later'), { 'versions/blank.html': page() });
  }
  host.folder = later;
  const tab = await today('versions/blank.html');
  await tab.evaluate(plant, STORED);
  const at = (place) => tab.goto(host.url + place).then(() => tab.evaluate(everything));

  const common = { name: 'Ñu', gone: 'x' };
  assert.deepEqual(await at(''), savesOf('three', kind, { ...common, level: 'three' }, ['theme=three']));
  assert.deepEqual(await at('v2/'), savesOf('two', kind, { ...common, level: 'two' }, ['theme=two']));
  const ownItems = { name: 'Ñu', level: 'one', map: 'é😀'.repeat(11_000), last: 'in the journal' };
  assert.deepEqual(await at('v1/'), savesOf('one', kind, ownItems, ['sound=off', 'theme=one']));

  await tab.evaluate(() => void (document.cookie = 'sound=on; path=/; max-age=999'));
  assert.deepEqual((await at('v1/')).cookies, ['sound=on', 'theme=one']);
  if (kind === 'webkit') return;
  await tab.goto(`${host.url}versions/`);
  await tab.click('[data-saves="/"]');
  await (await tab.waitForSelector('[data-part=undo]', { visible: true })).click();
  await tab.locator('[data-part=replace]').click();
  await says(tab, 'Undone');
  assert.equal((await at('')).items.level, 'before the import');

  const { id } = (await tab.evaluate(() => perennial.saves.list())).find(({ tag }) => tag === 'v2.0.0');
  await setOff(tab, `perennial.saves.restore('${id}')`);
  await until(() => tab.evaluate(() => window.perennial && localStorage.level === 'two').catch(() => false));
  assert.deepEqual(await tab.evaluate(everything), savesOf('two', kind, { ...common, level: 'two' }, ['theme=two']));
});

scenario('a file of format 2 opens whole', { except: 'webkit' }, async ({ kind, host, today }) => {
  const tab = await today('versions/');
  await tab.click('[data-saves="/v1/"]');
  await (await tab.$('input[type=file]')).uploadFile(FILE);
  await tab.locator('[data-part=replace]').click();
  await says(tab, 'Imported');
  await tab.goto(`${host.url}v1/`);
  assert.deepEqual(await tab.evaluate(everything), savesOf('three', kind, { name: 'Ñu', gone: 'x', level: 'three' }, ['']));
});
