// The fixture stands for what is in players' browsers. Never make it again.
import assert from 'node:assert/strict';
import fs from 'node:fs';
import { scenario } from './scenario.mjs';

const STORED = JSON.parse(fs.readFileSync(new URL('stored-format-1.json', import.meta.url), 'utf8'));

const everything = async () => ({
  localStorage: { ...localStorage },
  cookie: document.cookie,
  databases: (await indexedDB.databases()).map(({ name }) => name),
  caches: await caches.keys(),
});

scenario('what a browser holds in format 1 opens whole', {}, async ({ host, today, frozen }) => {
  // The gallery has no runtime, so it writes the stored names as they are.
  const tab = await today('versions/');
  await tab.evaluate(async (stored) => {
    Object.assign(localStorage, stored.localStorage);
    document.cookie = stored.cookie;
    await caches.open(stored.cache);
    await new Promise((resolve) => (indexedDB.open(stored.database).onsuccess = ({ target }) => resolve(target.result.close())));
  }, STORED);

  await tab.goto(host.url);
  await tab.evaluate(() => (localStorage.world = 'migrated'));
  assert.deepEqual(await tab.evaluate(everything), {
    localStorage: { level: '9', removed: "today's", absent: "today's", world: 'migrated', untouched: 'inherited' },
    cookie: '',
    databases: [],
    caches: [],
  });
  assert.deepEqual(await (await frozen()).evaluate(everything), {
    localStorage: { level: '4', name: 'Ñu', world: 'a large save', untouched: 'inherited' },
    cookie: 'theme=dark',
    databases: ['saves'],
    caches: ['levels'],
  });
});
