// A player exports a version's saves from the gallery, and imports them elsewhere.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { scenario, until } from '../isolation/scenario.mjs';

const FORMAT_1 = path.join(import.meta.dirname, '../isolation/saves-format-1.json');

/** A WebKit that is driven is private, and then stores no blobs. */
const WITH_BLOBS = { except: 'webkit' };

const openDatabase = `new Promise((resolve) => Object.assign(indexedDB.open('world', 3), {
  onupgradeneeded: ({ target }) => target.result.createObjectStore('files').createIndex('byTime', 'time'),
  onsuccess: ({ target }) => resolve(target.result),
}))`;
const save = `${openDatabase}.then((database) => new Promise((resolve) => {
  localStorage.level = 7;
  const transaction = database.transaction('files', 'readwrite');
  transaction.objectStore('files').put({ time: new Date(5), bytes: new Uint8Array([1, 255]), seen: new Map([[1n, new Set([NaN])]]), shot: new Blob(['é']) }, ['slot', 1]);
  transaction.oncomplete = () => resolve(database.close());
}))`;
const load = `${openDatabase}.then((database) => new Promise((resolve) => {
  database.transaction('files').objectStore('files').index('byTime').getAll().onsuccess = async ({ target: { result: [file] } }) =>
    resolve([{ ...localStorage }, file ? [+file.time, [...file.bytes], file.seen.get(1n).has(NaN), await file.shot.text()] : null]);
  database.close();
}))`;
const SAVED = [{ level: '7', name: 'Io' }, [5, [1, 255], true, 'é']];

const says = (gallery, words) => until(() => gallery.$eval('[data-part=status]', (status, words) => status.textContent.includes(words), words));
async function choose(gallery, home, file) {
  await gallery.click(`[data-saves="${home}"]`);
  await (await gallery.$('input[type=file]')).uploadFile(file);
}

scenario('an exported file brings back keys and databases, to that version alone', { only: 'chromium' }, async ({ host, today, context, repository }) => {
  const tab = await today();
  const at = async (rest, code) => (await tab.goto(host.url + rest), code && tab.evaluate(code));
  await at('', 'localStorage.name = "Io"');
  await at('v1/', save);
  await at('versions/');
  const downloads = path.join(repository.outside, 'downloads');
  await context.setDownloadBehavior({ policy: 'allow', downloadPath: downloads });
  await tab.click('[data-saves="/v1/"]');
  await tab.click('::-p-aria(Export saves)');
  const file = path.join(downloads, 'game v1 saves.json');
  await until(() => fs.existsSync(file));

  await at('v1/', 'localStorage.clear(); new Promise((done) => (indexedDB.deleteDatabase("world").onsuccess = () => done()))');
  await at('versions/');
  await choose(tab, '/v1/', file);
  await tab.locator('::-p-aria(Replace saves)').click();
  await says(tab, 'Imported');
  assert.deepEqual(await at('v1/', load), SAVED);
  assert.deepEqual(await at('', load), [{ name: 'Io' }, null]);
});

scenario('a file of format 1 opens, with a warning when it is from another version', WITH_BLOBS, async ({ host, today }) => {
  const tab = await today('versions/');
  await choose(tab, '/', FORMAT_1);
  await says(tab, 'These saves are from game v1');
  await tab.locator('[data-part=replace]').click();
  await says(tab, 'Imported');
  await tab.goto(host.url);
  assert.deepEqual((await tab.evaluate(load)), SAVED);
});

scenario('a wrong, newer or oversized file says why, and changes nothing', { only: 'chromium' }, async ({ host, today, repository }) => {
  const tab = await today();
  await tab.evaluate(() => (localStorage.level = 2));
  const good = JSON.parse(fs.readFileSync(FORMAT_1));
  const files = {
    'not a file of saves': 'PK',
    'it has format 3': JSON.stringify({ ...good, format: 3 }),
    'damaged; export': JSON.stringify({ ...good, indexedDB: ['Array', [['Array', ['world', ['Object', 7]]]]] }),
    'no saves for this': JSON.stringify({ ...good, localStorage: [], indexedDB: ['Array', []] }),
    'it is damaged': JSON.stringify({ ...good, localStorage: [['level', 9]] }),
    'no room': `\ufeff${JSON.stringify({ ...good, localStorage: [['level', '9'], ['huge', 'x'.repeat(6e6)]] })}`,
  };
  for (const [words, content] of Object.entries(files)) {
    const file = path.join(repository.outside, `${words}.json`);
    fs.writeFileSync(file, content);
    await tab.goto(`${host.url}versions/`);
    await choose(tab, '/', file);
    if (words === 'no room') await tab.locator('::-p-aria(Replace saves)').click();
    await says(tab, words);
  }
  await tab.goto(host.url);
  assert.deepEqual(await tab.evaluate(load), [{ level: '2' }, null]);
});

const confirm = async (gallery, words) => (await gallery.locator('[data-part=replace]').click(), says(gallery, words));

scenario('an import says what it will change, keeps the rest, and can be undone on a later visit, also if it was made twice', WITH_BLOBS, async ({ host, today }) => {
  const tab = await today();
  await tab.evaluate(() => void Object.assign(localStorage, { level: 2, 'plankton.best': 40 }));
  await tab.goto(`${host.url}versions/`);
  await choose(tab, '/', FORMAT_1);
  await says(tab, 'in place of yours. Newer play will go.');
  await confirm(tab, 'Imported');
  await (await tab.$('input[type=file]')).uploadFile(FORMAT_1);
  await confirm(tab, 'Imported');
  await tab.goto(host.url);
  assert.deepEqual(await tab.evaluate(load), [{ ...SAVED[0], 'plankton.best': '40' }, SAVED[1]]);
  await tab.goto(`${host.url}versions/`);
  await tab.click('[data-saves="/"]');
  await tab.locator('[data-part=undo]').click();
  await confirm(tab, 'Undone');
  await tab.goto(host.url);
  assert.deepEqual(await tab.evaluate(load), [{ level: '2', 'plankton.best': '40' }, null]);
});

scenario('a version inherits again once its import is undone', { only: 'chromium' }, async ({ host, today }) => {
  const tab = await today('versions/');
  await choose(tab, '/v1/', FORMAT_1);
  await confirm(tab, 'Imported');
  await tab.locator('[data-part=undo]').click();
  await confirm(tab, 'Undone');
  await tab.goto(host.url);
  await tab.evaluate(() => (localStorage.level = 2));
  await tab.goto(`${host.url}v1/`);
  assert.deepEqual(await tab.evaluate(load), [{ level: '2' }, null]);
});

scenario('one file carries every version, and one changed digit is noticed, but not another order of fields', { only: 'chromium' }, async ({ t, host, today, context, repository }) => {
  const tab = await today();
  const useFile = async (text) => {
    const file = await (await navigator.storage.getDirectory()).getFileHandle('world.sav', { create: true });
    if (text) await file.createWritable().then((stream) => stream.write(text).then(() => stream.close()));
    return (await file.getFile()).text();
  };
  await tab.evaluate(() => (localStorage.name = 'Io'));
  await tab.goto(`${host.url}v1/`);
  await tab.evaluate(save);
  await tab.evaluate(useFile, 'é');
  await tab.goto(`${host.url}versions/`);
  await context.setDownloadBehavior({ policy: 'allow', downloadPath: repository.outside });
  await tab.click('[data-saves=""]');
  await tab.click('[data-part=export]');
  const [file, damaged] = ['game all saves.json', 'damaged.json'].map((name) => path.join(repository.outside, name));
  await until(() => fs.existsSync(file));
  fs.writeFileSync(damaged, fs.readFileSync(file, 'utf8').replace('["level","7"]', '["level","1"]'));

  const device = await context.browser().createBrowserContext();
  t.after(() => device.close());
  const other = await device.newPage();
  await other.goto(`${host.url}versions/`);
  await choose(other, '', damaged);
  await says(other, 'it is damaged');
  // As an editor saves it when it is told to sort.
  const sorted = (_, value) => (value?.constructor === Object ? Object.fromEntries(Object.entries(value).sort()) : value);
  fs.writeFileSync(file, JSON.stringify(JSON.parse(fs.readFileSync(file, 'utf8')), sorted, 2));
  await (await other.$('input[type=file]')).uploadFile(file);
  await confirm(other, 'Imported');
  await other.goto(`${host.url}v1/`);
  assert.deepEqual([await other.evaluate(load), await other.evaluate(useFile)], [SAVED, 'é']);
  await other.goto(host.url);
  assert.deepEqual(await other.evaluate(load), [{ name: 'Io' }, null]);
});

scenario('the gallery tells how much a version holds, and clears that version alone', { only: 'chromium' }, async ({ host, today }) => {
  const tab = await today();
  await tab.evaluate(() => (localStorage.name = 'Io'));
  await tab.goto(`${host.url}v1/`);
  await tab.evaluate(() => void (localStorage.world = 'x'.repeat(1_200_000)));
  await tab.evaluate(save);
  await tab.goto(`${host.url}versions/`);
  const shown = () => tab.$eval('[data-saves-size="/v1/"]', (place) => place.textContent);
  await until(async () => (await shown()) === '1.2 MB saved');
  await tab.click('[data-saves="/v1/"]');
  await tab.click('[data-part=clear]');
  await confirm(tab, 'Cleared');
  assert.equal(await shown(), '');
  for (const [rest, items] of [['v1/', {}], ['', { name: 'Io' }]]) {
    await tab.goto(host.url + rest);
    assert.deepEqual(await tab.evaluate(load), [items, null]);
  }
});
