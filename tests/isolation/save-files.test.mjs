// A player exports a version's saves from the gallery, and imports them elsewhere.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import path from 'node:path';
import { scenario, until } from './scenario.mjs';

const FORMAT_1 = path.join(import.meta.dirname, 'saves-format-1.json');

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
    resolve([{ ...localStorage }, file && [+file.time, [...file.bytes], file.seen.get(1n).has(NaN), await file.shot.text()]]);
  database.close();
}))`;
const SAVED = [{ level: '7', name: 'Io' }, [5, [1, 255], true, 'é']];

const says = (gallery, words) => until(() => gallery.$eval('[role=status]', (status, words) => status.textContent.includes(words), words));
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

  await at('v1/', 'localStorage.clear(); localStorage.stale = 1; new Promise((done) => (indexedDB.deleteDatabase("world").onsuccess = () => done()))');
  await at('versions/');
  await choose(tab, '/v1/', file);
  await tab.locator('::-p-aria(Replace saves)').click();
  await says(tab, 'Imported');
  assert.deepEqual(await at('v1/', load), SAVED);
  assert.deepEqual(await at('', load), [{ name: 'Io' }, null]);
});

scenario('a file of format 1 opens, with a warning when it is from another version', {}, async ({ host, today }) => {
  const tab = await today('versions/');
  await choose(tab, '/', FORMAT_1);
  await says(tab, 'These saves are from game v1');
  await tab.click('[data-part=replace]');
  await says(tab, 'Imported');
  await tab.goto(host.url);
  assert.deepEqual((await tab.evaluate(load)), SAVED);
});

scenario('a wrong, newer or oversized file says why, and changes nothing', { only: 'chromium' }, async ({ host, today, repository }) => {
  const tab = await today('v1/');
  await tab.evaluate(() => (localStorage.level = 2));
  const good = JSON.parse(fs.readFileSync(FORMAT_1));
  const files = {
    'not a file of saves': 'PK',
    'it has format 2': JSON.stringify({ ...good, format: 2 }),
    'it is damaged': JSON.stringify({ ...good, localStorage: [['level', 9]] }),
    'no room': `\ufeff${JSON.stringify({ ...good, localStorage: [['level', '9'], ['huge', 'x'.repeat(6e6)]] })}`,
  };
  for (const [words, content] of Object.entries(files)) {
    const file = path.join(repository.outside, `${words}.json`);
    fs.writeFileSync(file, content);
    await tab.goto(`${host.url}versions/`);
    await choose(tab, '/v1/', file);
    if (words === 'no room') await tab.locator('::-p-aria(Replace saves)').click();
    await says(tab, words);
  }
  await tab.goto(`${host.url}v1/`);
  assert.deepEqual(await tab.evaluate(load), [{ level: '2' }, null]);
});
