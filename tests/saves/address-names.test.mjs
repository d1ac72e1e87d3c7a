// Saves that are named after the page's address, as Unity's are.
import assert from 'node:assert/strict';
import { createHash } from 'node:crypto';
import { scenario } from '../isolation/scenario.mjs';

const md5 = (text) => createHash('md5').update(text).digest('hex');
const unityPath = (folder) => `/idbfs/${md5(folder.slice(0, -1))}/PlayerPrefs`;

/** Puts `value` at `key` if there is one, and gives what is there. */
const useFile = (database, key, value) =>
  new Promise((resolve) => Object.assign(indexedDB.open(database, 21), {
    onupgradeneeded: ({ target }) => target.result.createObjectStore('FILE_DATA'),
    onsuccess({ target: { result } }) {
      const transaction = result.transaction('FILE_DATA', 'readwrite');
      if (value) transaction.objectStore('FILE_DATA').put({ contents: value }, key);
      const request = transaction.objectStore('FILE_DATA').get(key);
      transaction.oncomplete = () => resolve((result.close(), request.result?.contents));
    },
  }));

scenario('what a version saved under its real folder in format 1 is found at the address it now sees', { only: 'chromium' }, async ({ host, today }) => {
  const tab = await today('versions/');
  await tab.evaluate(useFile, 'perennial_v1__/idbfs', unityPath(`${host.url}v1/`), 'level 9');
  await tab.evaluate(() => (localStorage['perennial_v1__best /v1/index.html'] = 'w70'));
  await tab.goto(`${host.url}v1/`);
  assert.equal(await tab.evaluate(useFile, '/idbfs', unityPath(host.url)), 'level 9');
  assert.equal(await tab.evaluate(() => localStorage['best /index.html']), '70');
});

const SEES_ITS_FOLDER = { only: 'chromium', earlier: 'by the tool', settings: '[versions.v1]\naddress = "real"', current: { 'index.html': 'new' } };

scenario("a version that sees its real folder finds the root's saves, and gets no download cache", SEES_ITS_FOLDER, async ({ host, beforeRelease, today }) => {
  await beforeRelease(async (tab) => {
    for (const database of ['/idbfs', 'UnityCache']) await tab.evaluate(useFile, database, unityPath(host.url), 'level 9');
    await tab.evaluate(() => (localStorage['best /index.html'] = 70));
  });
  const tab = await today('v1/');
  assert.equal(await tab.evaluate(useFile, '/idbfs', unityPath(`${host.url}v1/`)), 'level 9');
  assert.deepEqual(await tab.evaluate(async () => [localStorage['best /v1/index.html'], await indexedDB.databases()]), ['70', [{ name: '/idbfs', version: 21 }]]);
});
